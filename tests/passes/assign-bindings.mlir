// RUN: shale-opt --hlsl-assign-bindings --split-input-file --verify-diagnostics %s | FileCheck %s

// `binding` beats `register`, and an implicit binding takes the lowest free number in its set.
// An unused resource keeps its number unless it has clang's `order`.
// CHECK: @first : {{.*}} binding <1, 0>
// CHECK: @moved : {{.*}} register <1, 0> binding <0, 0>
// CHECK: @fixed[4] : {{.*}} binding <2, 0>
// CHECK: @second : {{.*}} binding <3, 0>
// CHECK: @apart : {{.*}} binding <0, 5>
// CHECK-NOT: @dropped
hlsl.resource @first : !hlsl.sampler
hlsl.resource @moved : !hlsl.sampler register <1, 0> binding <0, 0>
hlsl.resource @fixed[4] : !hlsl.sampler register <2, 0>
hlsl.resource @second : !hlsl.sampler
hlsl.resource @apart : !hlsl.sampler space 5
hlsl.resource @dropped : !hlsl.sampler order 0

// -----

// Vulkan ignores the register's letter, so t0 and u0 collide.
// expected-note @+1 {{'In' is declared here}}
hlsl.resource @In : !hlsl.byte_buffer register <0, 0>
// expected-warning @+1 {{'In' and 'Out' share binding 0 of set 0}}
hlsl.resource @Out : !hlsl.byte_buffer<rw> register <0, 0>
hlsl.resource @Idle : !hlsl.sampler register <0, 0>
hlsl.resource @Image : !hlsl.texture<plane f32> binding <1, 0> aliased
hlsl.resource @Sampler : !hlsl.sampler binding <1, 0> aliased
func.func @main() {
  %0 = hlsl.handle @In : !hlsl.byte_buffer
  %1 = hlsl.handle @Out : !hlsl.byte_buffer<rw>
  %2 = hlsl.handle @Image : !hlsl.texture<plane f32>
  %3 = hlsl.handle @Sampler : !hlsl.sampler
  return
}
