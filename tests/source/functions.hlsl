// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

int which(int) { return 1; }
int which(uint) { return 2; }
int which(float) { return 3; }
int which(float3) { return 4; }
int which(bool) { return 5; }
int which(half) { return 6; }

int scale(int x, int by = 10, int plus = -1);
static const int early = scale(3);
int scale(int x, int by, int plus) { return x * by + plus; }

void swap(inout float a, inout float b) { float old = a; a = b; b = old; }
void both(inout int a, inout int b) { a += 1; b += 10; }
void fill(out int3 all) { all = int3(1, 2, 3); }
int spoil(int items[3]) { items[0] = 100; return items[0] + items[2]; }

static int seen = 1;
int peek(inout int x) { x = 50; return seen; }

groupshared uint total;
void add(inout uint to) { InterlockedAdd(to, 5); }

int bump() { return ++seen; }
int pair(int a, int b) { return a * 100 + b; }

float4 lerp(float4 only) { return only.wzyx; }
// Only a method hides an intrinsic that can take the arguments.
float2 abs(float2 x) { return 100; }
struct Meter { float floor(float x) { return 100; } float read() { return floor(1.5); } };
Meter max(Meter a, Meter b) { return a; }
int pair(int a)[2] { int both[2] = { a, a + 1 }; return both; }

namespace outer {
  static const int base = 100;
  namespace inner { struct Box { int x; }; int get(Box box) { return base + box.x; } }
}
namespace outer::inner { int twice(int x) { return 2 * x; } }

void test() {
  EXPECT(which(1) == 1 && which(1u) == 2 && which(1.0) == 3 && which(int3(1, 2, 3)) == 4);
  EXPECT(which(1 < 2) == 5 && which(1.0h) == 6);
  EXPECT(scale(V(2)) == 19 && scale(2, 3) == 5 && early == 29);

  float3 v = V(float3(1, 2, 3));
  swap(v.x, v[V(2)]);
  EXPECT(v == float3(3, 2, 1));
  int whole = V(7);
  for (int i = 0; i < 3; ++i) swap(whole, v.y);
  EXPECT(whole == 2 && v.y == 7);
  fill(v.zyx);
  EXPECT(v == float3(3, 2, 1));

  // Arguments are copied in, and out again from left to right.
  int items[] = { V(1), 2, 3 };
  both(items[0], items[0]);
  EXPECT(items[0] == 11 && spoil(items) == 103 && items[0] == 11);
  EXPECT(peek(seen) == 1 && seen == 50);
  EXPECT(pair(seen, bump()) == 5051 && mad(seen, 100, bump()) == 5152);
  total = 1;
  add(total);
  EXPECT(total == 6);

  EXPECT(lerp(float4(1, 2, 3, 4)).x == 4 && lerp(V(2.0), 4, 0.5) == 3);
  Meter meter;
  EXPECT(abs(V(int2(-1, 2))).x == 1 && max(meter, meter).read() == 100 && pair(V(3))[1] == 4);
  outer::inner::Box box = { V(5) };
  EXPECT(get(box) == 105);
  using namespace outer;
  EXPECT(inner::twice(base) == 200);
}
