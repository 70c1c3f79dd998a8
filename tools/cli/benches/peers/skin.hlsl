struct Bone {
  float4x4 pose;
  float weight;
};

Bone Fetch(uint index) {
  Bone bone;
  bone.pose = float4x4(Colours[index], Colours[index + 1], Colours[index + 2], Colours[index + 3]);
  bone.weight = (Seeds[index] & 255) / 2048.0;
  return bone;
}

void Blend(inout float4 sum, Bone bone, float4 at) {
  sum += bone.weight * mul(mul(transpose(bone.pose), bone.pose), at);
}

float4 Result(uint id) {
  Bone bones[4];
  for (uint slot = 0; slot < 4; ++slot)
    bones[slot] = Fetch((id + slot * 7) & 127);
  float4 at = Colours[id & 255];
  for (uint frame = 0; frame < 1000; ++frame) {
    float4 sum = 0.01;
    for (uint next = 0; next < 4; ++next)
      Blend(sum, bones[(next + frame) & 3], at);
    at = normalize(sum);
  }
  return at;
}
