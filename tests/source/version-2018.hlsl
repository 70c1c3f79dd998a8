// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s -HV 2018
#include "Inputs/expect.hlsli"

void test() {
  int n = 0;
  bool no = V(0);
  bool both = no && ++n;
  int chosen = no ? ++n : 7;
  EXPECT(!both && chosen == 7 && n == 2);
  EXPECT((V(int3(1, 0, 2)) ? int3(1, 2, 3) : -1) == int3(1, -1, 3));
  EXPECT((V(int2(1, 0)) || int2(0, 0)) == bool2(true, false));
  EXPECT(__HLSL_VERSION == 2018);

  // A counter outlives its loop, and replaces a variable of its name.
  for (int i = 0; i < V(3); ++i) {}
  EXPECT(i == 3);
  for (uint n = 7; n < V(9); ++n) for (int i = 0; i < 5; ++i) {}
  EXPECT(n == 9 && i == 3);
}
