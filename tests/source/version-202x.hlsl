// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s -HV 202x -enable-16bit-types
#include "Inputs/expect.hlsli"

groupshared int shared_count;
void bump(groupshared int count) { InterlockedAdd(count, 2); }

void test() {
  // Literals have C's types, and no longer take that of the other operand.
  half h = V(1.0);
  EXPECT(sizeof(h * 2.0) == 4 && sizeof(int16_t(1) + 1) == 4 && sizeof(rcp(h)) == 2);
  EXPECT(sizeof(0xffffffff) == 4 && 0xffffffff > 0 && sizeof(4294967295) == 8);

  shared_count = V(1);
  bump(shared_count);
  EXPECT(shared_count == 3);
}
