// RUN: shale-opt %s --convert-hlsl-to-dxil=6.1 --split-input-file --verify-diagnostics
// RUN: echo 'func.func private @f()' | not shale-opt --emit=llvm 2>&1 | FileCheck %s --check-prefix=EARLY
// RUN: echo 'func.func private @f()' | not shale-opt --convert-hlsl-to-dxil=5.1 2>&1 | FileCheck %s --check-prefix=MODEL

// EARLY: only the dxil level can be written as LLVM IR
// MODEL: shader model 5.1 is not one of 6.0 to 6.9

func.func @double(%x: f64) {
  // expected-error @+1 {{DXIL's Sin takes only f16, f32}}
  %0 = math.sin %x : f64
  return
}
// -----
hlsl.resource @halves : !hlsl.structured_buffer<f16>
func.func @too_new(%i: i32) {
  %halves = hlsl.handle @halves : !hlsl.structured_buffer<f16>
  %at = hlsl.element %halves[%i] : !hlsl.structured_buffer<f16>
  // expected-error @+1 {{a 16-bit scalar in a buffer needs shader model 6.2}}
  %0 = hlsl.load %at : !hlsl.ptr<f16>
  return
}
// -----
hlsl.resource @fixed : !hlsl.structured_buffer<i32>
func.func @read_only(%i: i32) {
  %fixed = hlsl.handle @fixed : !hlsl.structured_buffer<i32>
  %at = hlsl.element %fixed[%i] : !hlsl.structured_buffer<i32>
  // expected-error @+1 {{writes to a resource that can only be read}}
  hlsl.store %i to %at : !hlsl.ptr<i32>
  return
}
// -----
// expected-error @+1 {{!hlsl.subpass_input<f32> is not supported in DXIL}}
hlsl.resource @depth : !hlsl.subpass_input<f32>
func.func @attachment() {
  %0 = hlsl.handle @depth : !hlsl.subpass_input<f32>
  return
}
// -----
func.func @vulkan_only() {
  // expected-error @+1 {{DXIL has no group_count}}
  %0 = hlsl.system_value group_count
  return
}
// -----
func.func @address(%at: i64) {
  // expected-error @+1 {{it has no lowering}}
  %0 = hlsl.from_address %at : !hlsl.device_ptr<f32>
  return
}
// -----
// expected-error @+1 {{@uv is a stage's input, which has no DXIL lowering}}
hlsl.global input @uv : f32 location 0
func.func @signature() {
  %0 = hlsl.variable @uv : !hlsl.ptr<f32>
  return
}
// -----
hlsl.resource @all[0] : !hlsl.sampler register <0, 0>
// expected-error @+1 {{space 0 has no room for the s registers of 'late'}}
hlsl.resource @late : !hlsl.sampler
func.func @full(%i: i32) {
  %0 = hlsl.handle @all[%i] : !hlsl.sampler
  %1 = hlsl.handle @late : !hlsl.sampler
  return
}
// -----
// expected-note @+1 {{'three' is declared here}}
hlsl.resource @three[3] : !hlsl.sampler register <1, 0>
// expected-warning @+1 {{'three' and 'inside' share register s3 of space 0}}
hlsl.resource @inside : !hlsl.sampler register <3, 0>
func.func @overlap(%i: i32) {
  %0 = hlsl.handle @three[%i] : !hlsl.sampler
  %1 = hlsl.handle @inside : !hlsl.sampler
  return
}
// -----
func.func @wrong_call(%x: f32) {
  // expected-error @+1 {{needs the operands}}
  %0 = dxil.op FMax<f32>(%x : f32) -> (f32)
  return
}
// -----
func.func @never_set() {
  %slot = hlsl.local !hlsl.counter
  %counter = hlsl.load %slot : !hlsl.ptr<!hlsl.counter>
  // expected-error @+1 {{this uses a !hlsl.counter that was never given a value}}
  %0 = hlsl.increment %counter
  return
}
