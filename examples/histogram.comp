#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Samples { uint samples[]; };
layout(binding = 1) buffer Bins { uint bins[]; };

void main() {
  for (uint i = gl_LocalInvocationIndex; i < 4096; i += 64) {
    uint bin = samples[i];
    if (bin < 256)
      atomicAdd(bins[bin], 1);
  }
}
