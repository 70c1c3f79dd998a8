// Adds up a linked list whose nodes lie anywhere in device memory. The address of the first comes
// in the push constants.
!Link = !hlsl.device_ptr<!hlsl.declared<@Node> align 16>
!Node = !hlsl.struct<Node(next : !Link, weight : f32)>
!List = !hlsl.struct<List(head : !Link)>
!Sum = !hlsl.structured_buffer<f32, rw>

hlsl.declare @Node = !Node
hlsl.resource @list : !hlsl.push_constants<!List>
hlsl.resource @sum : !Sum register <0, 0>
hlsl.entry_point compute @main threads(1, 1, 1)

func.func @main() {
  %list = hlsl.handle @list : !hlsl.push_constants<!List>
  %contents = hlsl.contents %list : !hlsl.push_constants<!List>
  %head_at = hlsl.member %contents[0] : !hlsl.ptr<!List>
  %head = hlsl.load %head_at : !hlsl.ptr<!Link>
  %nothing = arith.constant 0.0 : f32
  cf.br ^test(%head, %nothing : !Link, f32)

^test(%link: !Link, %total: f32):
  %address = hlsl.to_address %link : !Link
  %null = arith.constant 0 : i64
  %more = arith.cmpi ne, %address, %null : i64
  cf.cond_br %more, ^add, ^done

^add:
  %node = hlsl.deref %link : !Link -> !hlsl.ptr<!Node>
  %weight_at = hlsl.member %node[1] : !hlsl.ptr<!Node>
  %weight = hlsl.load %weight_at : !hlsl.ptr<f32>
  %next_at = hlsl.member %node[0] : !hlsl.ptr<!Node>
  %next = hlsl.load %next_at : !hlsl.ptr<!Link>
  %larger = arith.addf %total, %weight : f32
  cf.br ^test(%next, %larger : !Link, f32)

^done:
  %first = arith.constant 0 : i32
  %sum = hlsl.handle @sum : !Sum
  %sum_at = hlsl.element %sum[%first] : !Sum
  hlsl.store %total to %sum_at : !hlsl.ptr<f32>
  return
}
