// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s -no-warnings
#include "Inputs/expect.hlsli"

static float4 kept = float4(1, 2, 3, 4);

void test() {
  float4 v = V(float4(1, 2, 3, 4));
  EXPECT(v.wzyx == float4(4, 3, 2, 1));
  EXPECT(v.bgr.zx == float2(1, 3));
  EXPECT(V(2).xxx == 2.rrr);
  EXPECT(float4(v.zw, v.xy) == v.zwxy);
  EXPECT(v + float2(10, 20) == float2(11, 22));

  // Swizzles on the left, of a register and of memory.
  v.zx = v.xz;
  EXPECT(v == float4(3, 2, 1, 4));
  v.wzyx.xy += 10;
  v[V(1)] = 7;
  v.yx[V(1)]++;
  EXPECT(v == float4(4, 7, 11, 14));
  v.wzyx = v;
  EXPECT(v == float4(14, 11, 7, 4));
  kept.wy = float2(8, 9);
  kept[V(2)] *= 2;
  EXPECT(kept == float4(1, 9, 6, 8));

  float2x3 m = { V(1), 2, 3, 4, 5, 6 };
  EXPECT(m[1] == float3(4, 5, 6));
  EXPECT(m[V(1)][V(2)] == 6 && m._m01 == 2 && m._21 == 4);
  m._m00_m12 = m._23_11;
  m[V(1)].xy = 0;
  EXPECT(m == float2x3(6, 2, 3, 0, 0, 1));
  EXPECT((float2x2)m == float2x2(6, 2, 0, 0));
  EXPECT((int4)(float2x2)m == int4(6, 2, 0, 0));
  EXPECT(transpose(m) == float3x2(6, 0, 2, 0, 3, 1));
  EXPECT(-m * 2 + 1 == float2x3(-11, -3, -5, 1, 1, -1));

  // Products, of floats and of integers.
  float2x3 a = V(float2x3(1, 2, 3, 4, 5, 6));
  int2x3 n = a;
  EXPECT(mul(a, float3(1, 0, -1)) == float2(-2, -2));
  EXPECT(mul(n, int3(1, 0, -1)) == int2(-2, -2));
  EXPECT(mul(float2(1, 10), a) == float3(41, 52, 63));
  EXPECT(mul(int2(1, 10), n) == int3(41, 52, 63));
  EXPECT(mul(a, float3x2(1, 0, 0, 1, 1, 2)) == float2x2(4, 8, 10, 17));
  EXPECT(mul(n, int3x2(1, 0, 0, 1, 1, 2)) == int2x2(4, 8, 10, 17));
  EXPECT(mul(a, float2(1, 1)) == float2(3, 9));
  EXPECT(mul(float2x1(V(1), 2), float1x2(3, 4)) == float2x2(3, 4, 6, 8));
  EXPECT(determinant((float2x2)a) == -3);
}
