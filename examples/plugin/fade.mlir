// Moves each y a part of the way to its x.
!Params = !hlsl.struct<Params(a : f32)>
!Reader = !hlsl.structured_buffer<f32>
!Writer = !hlsl.structured_buffer<f32, rw>

hlsl.resource @params : !hlsl.cbuffer<!Params> register <0, 0>
hlsl.resource @x : !Reader register <1, 0>
hlsl.resource @y : !Writer register <2, 0>
hlsl.entry_point compute @main threads(4, 1, 1)

func.func @main() {
  %id = hlsl.system_value dispatch_thread_id
  %i = vector.extract %id[0] : i32 from vector<3xi32>

  %params = hlsl.handle @params : !hlsl.cbuffer<!Params>
  %contents = hlsl.contents %params : !hlsl.cbuffer<!Params>
  %a_at = hlsl.member %contents[0] : !hlsl.ptr<!Params>
  %a = hlsl.load %a_at : !hlsl.ptr<f32>

  %xs = hlsl.handle @x : !Reader
  %x_at = hlsl.element %xs[%i] : !Reader
  %x = hlsl.load %x_at : !hlsl.ptr<f32>

  %ys = hlsl.handle @y : !Writer
  %y_at = hlsl.element %ys[%i] : !Writer
  %y = hlsl.load %y_at : !hlsl.ptr<f32>

  %span = arith.subf %x, %y : f32
  %step = arith.mulf %a, %span : f32
  %sum = arith.addf %y, %step : f32
  hlsl.store %sum to %y_at : !hlsl.ptr<f32>
  return
}
