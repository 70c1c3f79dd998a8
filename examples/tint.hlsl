// A pixel shader that needs -DSTRENGTH=NUMBER.
Texture2D image : register(t0);
SamplerState smooth : register(s0);
cbuffer Look : register(b1) { float4 tint; };

float4 shade(float2 uv : TEXCOORD) : SV_Target {
  return STRENGTH * tint * image.Sample(smooth, uv);
}
