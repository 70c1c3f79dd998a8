// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s -enable-16bit-types
#include "Inputs/expect.hlsli"

void test() {
  // Integers.
  EXPECT(V(-7) / 2 == -3 && V(-7) % 2 == -1 && V(7) % -2 == 1);
  EXPECT(V(-7) / 2u == 0x7ffffffc);
  EXPECT(!(V(-1) < 1u) && V(-1) < 1);
  EXPECT(V(-8) >> 1 == -4 && V(0x80000000u) >> 31 == 1);
  EXPECT(V(1u) << V(33) == 2);
  EXPECT(uint64_t(V(1u)) << 33 == 0x200000000);
  EXPECT(~V(5) == -6 && (V(6) ^ 3) == 5 && (V(6) | 1) == 7 && (V(6) & 3) == 2);
  EXPECT(int16_t(V(32767)) + int16_t(1) == -32768);
  EXPECT(2 + 3 * V(4) - 10 / 5 % 3 == 12 && (1 << 2 + V(1)) == 8);

  // Bools count as ints.
  bool yes = V(1);
  EXPECT(yes + yes == 2 && -yes == -1 && ~yes == -2 && yes * 0.5 == 0.5);

  // Floats.
  EXPECT(V(7.5f) % 2 == 1.5 && V(-7.5f) % 2 == -1.5);
  EXPECT(V(7) / 2.0 == 3.5 && int(V(-3.9f)) == -3 && uint(V(3.9f)) == 3);
  EXPECT(half(V(2049.0f)) == 2048 && double(V(0.1f)) != 0.1l);
  EXPECT(bool(V(0.25f)) && !bool(V(-0.0f)));
  EXPECT(sizeof(half(1) * 2.0) == 2 && sizeof(half(1) * 2.0f) == 4 && sizeof(1ull) == 8);

  // Assignments.
  int i = V(5);
  EXPECT(i++ == 5 && ++i == 7 && i-- == 7 && --i == 5);
  i *= 1.5;
  EXPECT(i == 7);
  i <<= 2, i |= 1, i %= 10;
  EXPECT(i == 9);
  int j;
  float f = j = V(2.75f);
  EXPECT(j == 2 && f == 2);
  EXPECT(i + (i = 1) == 10);
}
