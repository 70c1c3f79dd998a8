// RUN: shale-opt --split-input-file --verify-diagnostics %s

func.func @f(%buffer: !hlsl.structured_buffer<f32>, %i: i32) {
  // expected-error @+1 {{needs `pointer` to be !hlsl.ptr<f32>, not !hlsl.ptr<i32>}}
  %0 = "hlsl.element"(%buffer, %i) : (!hlsl.structured_buffer<f32>, i32) -> !hlsl.ptr<i32>
  return
}
// -----
hlsl.resource @Grid[2, 3] : !hlsl.byte_buffer
func.func @f(%i: i32) {
  // expected-error @+1 {{needs 2 indices for @Grid}}
  %0 = hlsl.handle @Grid[%i] : !hlsl.byte_buffer
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{names @Missing, which is not a hlsl.resource}}
  %0 = hlsl.handle @Missing : !hlsl.sampler
  return
}
// -----
// expected-error @+1 {{can be unbounded only in its first dimension}}
hlsl.resource @Grid[2, 0] : !hlsl.sampler
// -----
// expected-error @+1 {{hlsl.structured_buffer cannot hold a resource or a pointer}}
hlsl.resource @Nested : !hlsl.structured_buffer<!hlsl.sampler>
// -----
// expected-error @+1 {{has the unknown image format Rgb7}}
hlsl.resource @Image : !hlsl.typed_buffer<f32, rw format Rgb7>
// -----
// expected-error @+1 {{declares push constants, which take no binding and no array}}
hlsl.resource @Pushed : !hlsl.push_constants<!hlsl.struct<P(a : f32)>> binding <0, 0>
// -----
func.func @f(%buffer: !hlsl.structured_buffer<f32>) {
  // expected-error @+1 {{only those have counters}}
  %0 = hlsl.counter_of %buffer : !hlsl.structured_buffer<f32>
  return
}
// -----
func.func @f(%pair: !hlsl.ptr<!hlsl.struct<Pair(a : f32, b : f32)>>) {
  // expected-error @+1 {{needs a pointer to a struct that has a member 2}}
  %0 = hlsl.member %pair[2] : !hlsl.ptr<!hlsl.struct<Pair(a : f32, b : f32)>>
  return
}
// -----
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{lerp cannot take [f32, f32, i32]}}
  %0 = hlsl.intrinsic lerp(%x, %x, %i) : f32, f32, i32
  return
}
// -----
func.func @f(%t: !hlsl.texture<line f32>, %s: !hlsl.sampler, %x: f32) {
  // expected-error @+1 {{needs a comparison sampler if and only if it compares}}
  %0 = hlsl.sample %t[%x] with %s compare %x : !hlsl.texture<line f32>, !hlsl.sampler
  return
}
// -----
// expected-error @+1 {{has an initial value that is not a !hlsl.array<2 x i32>}}
hlsl.global const @table : !hlsl.array<2 x i32> = [1 : i32]
// -----
// expected-error @+1 {{needs threads(x, y, z), each at least 1}}
hlsl.entry_point compute @main
func.func @main() { return }
