// Collects the particles that are alive. `shale reflect` shows its padding, its counter and its
// unused texture, and warns that Direct3D lays a Particle out differently.
!Particle = !hlsl.struct<Particle(position : vector<3xf32>, velocity : vector<3xf32>, life : f32)>
!Params = !hlsl.struct<Params(step : f32, turn : !hlsl.matrix<3 x 3 x f32>, weights : !hlsl.array<2 x f32>)>
!Particles = !hlsl.structured_buffer<!Particle>
!Alive = !hlsl.structured_buffer<ui32, append>

hlsl.resource @params : !hlsl.cbuffer<!Params> register <0, 0>
hlsl.resource @particles : !Particles register <1, 0>
hlsl.resource @alive : !Alive register <2, 0>
hlsl.resource @winds[4] : !hlsl.texture<volume vector<4xf32>> register <0, 1>
hlsl.entry_point compute @main threads(64, 1, 1)

func.func @main() {
  %id = hlsl.system_value dispatch_thread_id
  %i = vector.extract %id[0] : i32 from vector<3xi32>

  %params = hlsl.handle @params : !hlsl.cbuffer<!Params>
  %contents = hlsl.contents %params : !hlsl.cbuffer<!Params>
  %step_at = hlsl.member %contents[0] : !hlsl.ptr<!Params>
  %step = hlsl.load %step_at : !hlsl.ptr<f32>

  %particles = hlsl.handle @particles : !Particles
  %particle = hlsl.element %particles[%i] : !Particles
  %life_at = hlsl.member %particle[2] : !hlsl.ptr<!Particle>
  %life = hlsl.load %life_at : !hlsl.ptr<f32>

  %survives = arith.cmpf ogt, %life, %step : f32
  scf.if %survives {
    %alive = hlsl.handle @alive : !Alive
    hlsl.append %i to %alive : !Alive
  }
  return
}
