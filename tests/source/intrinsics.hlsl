// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s -enable-16bit-types
#include "Inputs/expect.hlsli"

void test() {
  float whole, exponent, sine, cosine;
  EXPECT(modf(V(-2.75f), whole) == -0.75 && whole == -2);
  EXPECT(frexp(V(-12.0f), exponent) == -0.75 && exponent == 4);
  EXPECT(ldexp(V(3.0f), 2) == 12 && rcp(V(4.0f)) == 0.25 && mad(V(2), 3, 4) == 10);
  sincos(V(0.5f), sine, cosine);
  NEAR(float2(sine, cosine), float2(0.4794, 0.8776));
  NEAR(lit(V(0.5f), 0.5, 2), float4(1, 0.5, 0.25, 1));
  NEAR(exp2(double(V(3))), 8);
  EXPECT(round(V(float2(2.5, 3.5))) == float2(2, 4));
  EXPECT(abs(V(int2(-3, 3))) == 3);
  EXPECT(clamp(V(-1), 0u, 5u) == 5 && min(V(-1), 2) == -1 && max(V(1.5f), 1) == 1.5);
  EXPECT(sign(V(float3(-2, 0, 2))) == int3(-1, 0, 1));
  EXPECT(dst(V(float4(1, 2, 3, 4)), float4(5, 6, 7, 8)) == float4(1, 12, 3, 8));
  EXPECT(cross(V(float3(1, 0, 0)), float3(0, 1, 0)) == float3(0, 0, 1));
  EXPECT(isnormal(V(float2(1, 0))) == bool2(true, false));

  EXPECT(asuint(V(1.0f)) == 0x3f800000 && asfloat(V(0xbf800000)) == -1 && asint16(half(V(-2))) == -0x4000);
  uint low, high;
  asuint(double(V(1.5f)), low, high);
  EXPECT(low == 0 && high == 0x3ff80000 && asdouble(low, high) == 1.5);
  EXPECT(f32tof16(V(float2(1, -2))) == uint2(0x3c00, 0xc000));
  EXPECT(f16tof32(V(0xffff3c00)) == 1);
  EXPECT(countbits(V(0xf0f)) == 8 && firstbithigh(V(-256)) == 7 && firstbitlow(V(0u)) == 0xffffffff);
  EXPECT(AddUint64(V(uint2(0xffffffff, 1)), uint2(2, 3)) == uint2(1, 5));
  EXPECT(pack_clamp_s8(V(int4(-300, -1, 1, 300))) == 0x7f01ff80);
  EXPECT(unpack_s8s32(V(0x7f01ff80)) == int4(-128, -1, 1, 127));
  EXPECT(unpack_u8u16(V(0x7f01ff80)) == uint4(128, 255, 1, 127));
  EXPECT(dot4add_i8packed(V(0x7f01ff80), 0x01010101, 5) == 4);
  // The example in Microsoft's reference for msad4.
  EXPECT(msad4(V(0xa100b2c3), uint2(0xd7b0c372, 0x4f57c2a3), uint4(1, 2, 3, 4)) == uint4(153, 6, 92, 113));

  EXPECT(any(V(int2x2(0, 0, 1, 0))) && !all(V(float2x2(1, 1, 0, 1))));
  EXPECT(select(V(int2(0, 1)), 5, float2(6, 7)) == float2(6, 5));
  EXPECT(saturate(V(float2x2(-1, 0.5, 2, 1))) == float2x2(0, 0.5, 1, 1));
}
