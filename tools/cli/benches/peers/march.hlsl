float Distance(float3 at) {
  float nearest = at.y + 1;
  for (uint ball = 0; ball < 16; ++ball) {
    float4 sphere = Colours[ball];
    float other = length(at - sphere.xyz * 4) - sphere.w;
    float blend = saturate(0.5 + (other - nearest));
    nearest = lerp(other, nearest, blend) - 0.5 * blend * (1 - blend);
  }
  return nearest;
}

float4 Result(uint id) {
  float4 sum = 0;
  for (uint ray = 0; ray < 24; ++ray) {
    float3 way = normalize(float3(float2(id & 255, (id >> 8) + ray * 0.01) / 256 - 0.3, 1));
    float3 at = float3(0, 1, -6);
    for (uint steps = 0; steps < 96; ++steps) {
      float gap = Distance(at);
      if (gap < 0.001 || gap > 40)
        break;
      at += way * gap;
    }
    float2 nudge = float2(0.01, 0);
    float3 slope = float3(Distance(at + nudge.xyy), Distance(at + nudge.yxy), Distance(at + nudge.yyx));
    sum += pow(saturate(dot(reflect(way, normalize(slope)), 0.577)), 8);
  }
  return sum;
}
