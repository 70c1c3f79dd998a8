groupshared uint keys[64];

uint Mix(uint key) {
  key = (key ^ key >> 16) * 0x7feb352du;
  return key ^ key >> 15;
}

float4 Result(uint id) {
  uint lane = id & 63, key = Seeds[id & 255];
  for (uint round = 0; round < 200; ++round) {
    keys[lane] = Mix(key + lane);
    for (uint width = 2; width <= 64; width *= 2)
      for (uint gap = width / 2; gap > 0; gap /= 2) {
        GroupMemoryBarrierWithGroupSync();
        uint own = keys[lane], other = keys[lane ^ gap];
        GroupMemoryBarrierWithGroupSync();
        keys[lane] = ((lane & gap) == 0) == ((lane & width) == 0) ? min(own, other) : max(own, other);
      }
    key = keys[lane];
  }
  return key;
}
