#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform Params { float a; } params;
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) buffer Y { float y[]; };

void main() {
  uint i = gl_WorkGroupID.x * 4u + gl_LocalInvocationID.x;
  y[i] = params.a * x[i] + y[i];
}
