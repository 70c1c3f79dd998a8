// What cannot be compiled correctly is refused where it stands.
// RUN: shale-opt --convert-hlsl-to-spv --split-input-file --verify-diagnostics %s

hlsl.resource @In : !hlsl.structured_buffer<i32>
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  %i = hlsl.system_value group_index
  %in = hlsl.handle @In : !hlsl.structured_buffer<i32>
  %at = hlsl.element %in[%i] : !hlsl.structured_buffer<i32>
  // expected-error @+1 {{this writes to something that can only be read}}
  hlsl.store %i to %at : !hlsl.ptr<i32>
  return
}
// -----
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  call @ping() : () -> ()
  return
}
func.func @ping() {
  call @pong() : () -> ()
  return
}
func.func @pong() {
  // expected-error @+1 {{a shader cannot be recursive: ping calls pong calls ping}}
  call @ping() : () -> ()
  return
}
// -----
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  %first = hlsl.wave is_first_lane
  cf.cond_br %first, ^left, ^right
^left:
  hlsl.barrier group
  // expected-error @+1 {{this loop can be entered in more than one place}}
  cf.br ^right
^right:
  hlsl.barrier group
  cf.br ^left
}
// -----
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  %slot = hlsl.local !hlsl.counter
  %counter = hlsl.load %slot : !hlsl.ptr<!hlsl.counter>
  // expected-error @+1 {{this uses a !hlsl.counter that was never given a value}}
  %0 = hlsl.increment %counter
  return
}
// -----
hlsl.entry_point vertex @main
func.func @main() {
  // expected-error @+1 {{'hlsl.discard' op needs a pixel shader}}
  hlsl.discard
  return
}
// -----
hlsl.global output @a : vector<4xf64> location 0
// expected-note @-1 {{the other is declared here}}
// expected-error @+1 {{@a and @b share location 1}}
hlsl.global output @b : f32 location 1
hlsl.entry_point vertex @main
func.func @main() {
  %wide = arith.constant dense<0.0> : vector<4xf64>
  %a = hlsl.variable @a : !hlsl.ptr<vector<4xf64>>
  hlsl.store %wide to %a : !hlsl.ptr<vector<4xf64>>
  %zero = arith.constant 0.0 : f32
  %b = hlsl.variable @b : !hlsl.ptr<f32>
  hlsl.store %zero to %b : !hlsl.ptr<f32>
  return
}
// -----
!Pushed = !hlsl.push_constants<!hlsl.struct<P(a : i32)>>
hlsl.resource @first : !Pushed
hlsl.resource @second : !Pushed
hlsl.global groupshared @sink : !hlsl.struct<P(a : i32)>
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @copy(%from: !Pushed) {
  %at = hlsl.contents %from : !Pushed
  %value = hlsl.load %at : !hlsl.ptr<!hlsl.struct<P(a : i32)>>
  %sink = hlsl.variable @sink : !hlsl.ptr<!hlsl.struct<P(a : i32)>>
  hlsl.store %value to %sink : !hlsl.ptr<!hlsl.struct<P(a : i32)>>
  return
}
func.func @main() {
  %first = hlsl.handle @first : !Pushed
  call @copy(%first) : (!Pushed) -> ()
  // expected-error @+1 {{one block of push constants, but this one uses @first and @second}}
  %second = hlsl.handle @second : !Pushed
  call @copy(%second) : (!Pushed) -> ()
  return
}
// -----
hlsl.global groupshared @x : f64
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  %at = hlsl.variable @x : !hlsl.ptr<f64>
  %x = hlsl.load %at : !hlsl.ptr<f64>
  // expected-error @+1 {{'math.sin' op is not supported: Vulkan has it only for 16 and 32 bits}}
  %sine = math.sin %x : f64
  hlsl.store %sine to %at : !hlsl.ptr<f64>
  return
}
// -----
hlsl.global groupshared @x : f32
hlsl.entry_point compute @main threads(1, 1, 1)
func.func @main() {
  %at = hlsl.variable @x : !hlsl.ptr<f32>
  %x = hlsl.load %at : !hlsl.ptr<f32>
  // expected-error @+1 {{'math.erf' op is not supported here: it has no lowering}}
  %y = math.erf %x : f32
  hlsl.store %y to %at : !hlsl.ptr<f32>
  return
}
// -----
module attributes {hlsl.target_env = "vulkan1.0"} {
  hlsl.global groupshared @x : i1
  hlsl.entry_point compute @main threads(1, 1, 1)
  func.func @main() {
    // expected-error @+1 {{vulkan1.0}}
    %first = hlsl.wave is_first_lane
    %at = hlsl.variable @x : !hlsl.ptr<i1>
    hlsl.store %first to %at : !hlsl.ptr<i1>
    return
  }
}
