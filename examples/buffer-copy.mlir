// Copies between two buffers that have no descriptors. Each is reached through a table of addresses:
// the third of one table is the source, and the second of another the target.
!Floats = !hlsl.device_ptr<f32>
!Table = !hlsl.structured_buffer<!Floats>

hlsl.resource @sources : !Table register <0, 0>
hlsl.resource @targets : !Table register <1, 0>
hlsl.entry_point compute @main threads(4, 1, 1)

func.func @main() {
  %id = hlsl.system_value dispatch_thread_id
  %i = vector.extract %id[0] : i32 from vector<3xi32>
  %second = arith.constant 1 : i32
  %third = arith.constant 2 : i32

  %sources = hlsl.handle @sources : !Table
  %source_at = hlsl.element %sources[%third] : !Table
  %source = hlsl.load %source_at : !hlsl.ptr<!Floats>
  %from = hlsl.deref %source[%i] : !Floats -> !hlsl.ptr<f32>
  %value = hlsl.load %from : !hlsl.ptr<f32>

  %targets = hlsl.handle @targets : !Table
  %target_at = hlsl.element %targets[%second] : !Table
  %target = hlsl.load %target_at : !hlsl.ptr<!Floats>
  %to = hlsl.deref %target[%i] : !Floats -> !hlsl.ptr<f32>
  hlsl.store %value to %to : !hlsl.ptr<f32>
  return
}
