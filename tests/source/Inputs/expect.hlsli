// A test defines `void test()`, which states what it expects. `check-source` runs it twice: once
// with each V(x) a constant, which the front end folds, and once with it known only at run time.
#pragma once

#if __SPIRV_MAJOR_VERSION__ != 1 || __SPIRV_MINOR_VERSION__ != 3
#error This needs Vulkan 1.1.
#endif

[[vk::binding(0)]] RWStructuredBuffer<int> Outcome;

#ifdef AT_RUN_TIME
#define V(x) select(Outcome[2] == 0, x, (x) * 0)
#else
#define V(x) (x)
#endif

#define EXPECT(...) if (!all(__VA_ARGS__)) Outcome[1] = __LINE__
#define NEAR(a, b) EXPECT(abs((a) - (b)) < 0.001)

void test();

[numthreads(1, 1, 1)]
void main() {
  test();
  Outcome[0] = 1;
}
