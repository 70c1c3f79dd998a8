// Reading and writing buffers, in the calls that each shader model has.

// RUN: %S/../Inputs/to-dxil %s | FileCheck %s
// RUN: %S/../Inputs/to-dxil %s 6.0 | FileCheck %s --check-prefix=OLD --implicit-check-not=rawBuffer

!Item = !hlsl.struct<Item(at : vector<3xf32>, live : i1, mass : f64, turn : !hlsl.matrix<2 x 2 x f32>)>
!Items = !hlsl.structured_buffer<!Item, rw>
!Rows = !hlsl.struct<Rows(a : f32, b : vector<3xi32>, c : !hlsl.array<3 x vector<2xf32>>, d : f64)>
!Bytes = !hlsl.byte_buffer<rw>
!Pairs = !hlsl.typed_buffer<vector<2xf32>, rw>
!Wide = !hlsl.typed_buffer<f64, rw>

hlsl.resource @items : !Items
hlsl.resource @rows : !hlsl.cbuffer<!Rows>
hlsl.resource @bytes : !Bytes
hlsl.resource @pairs : !Pairs
hlsl.resource @wide : !Wide

// CHECK-LABEL: @structured(
// OLD-LABEL: @structured(
func.func @structured(%i: i32, %live: i1) -> f64 {
  %items = hlsl.handle @items : !Items
  %item = hlsl.element %items[%i] : !Items
  // CHECK: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle [[H:%.*]], i32 %v0, i32 0, i8 7, i32 4)
  // OLD: @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %{{.*}}, i32 %v0, i32 0)
  %at = hlsl.member %item[0] : !hlsl.ptr<!Item>
  %position = hlsl.load %at : !hlsl.ptr<vector<3xf32>>
  // CHECK: [[WORD:%.*]] = zext i1 %v1 to i32
  // CHECK: @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle [[H]], i32 %v0, i32 12, i32 [[WORD]], i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  // OLD: @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %{{.*}}, i32 %v0, i32 12, i32 %{{.*}}, i32 undef, i32 undef, i32 undef, i8 1)
  %flag = hlsl.member %item[1] : !hlsl.ptr<!Item>
  hlsl.store %live to %flag : !hlsl.ptr<i1>
  // A row of a column-major matrix is not contiguous.
  // CHECK: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle [[H]], i32 %v0, i32 28, i8 1, i32 4)
  // CHECK: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle [[H]], i32 %v0, i32 36, i8 1, i32 4)
  %one = arith.constant 1 : i32
  %turn = hlsl.member %item[3] : !hlsl.ptr<!Item>
  %row = hlsl.index %turn[%one] : !hlsl.ptr<!hlsl.matrix<2 x 2 x f32>>
  %lanes = hlsl.load %row : !hlsl.ptr<vector<2xf32>>
  // CHECK: @dx.op.rawBufferLoad.f64(i32 139, %dx.types.Handle [[H]], i32 %v0, i32 16, i8 1, i32 8)
  // OLD: @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %{{.*}}, i32 %v0, i32 16)
  // OLD: @dx.op.makeDouble.f64(i32 101,
  %heavy = hlsl.member %item[2] : !hlsl.ptr<!Item>
  %mass = hlsl.load %heavy : !hlsl.ptr<f64>
  return %mass : f64
}

// CHECK-LABEL: @counts(
func.func @counts() -> vector<4xi32> {
  %items = hlsl.handle @items : !Items
  %counter = hlsl.counter_of %items : !Items
  // CHECK: [[UP:%.*]] = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle [[H:%.*]], i8 1)
  // CHECK: [[DOWN:%.*]] = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle [[H]], i8 -1)
  // CHECK: [[ALL:%.*]] = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle [[H]], i32 undef)
  // CHECK: [[LENGTH:%.*]] = extractvalue %dx.types.Dimensions [[ALL]], 0
  // CHECK: i32 [[UP]], i32 0
  // CHECK: i32 [[DOWN]], i32 1
  // CHECK: i32 [[LENGTH]], i32 2
  // CHECK: i32 40, i32 3
  %up = hlsl.increment %counter
  %down = hlsl.decrement %counter
  %length = hlsl.length %items : !Items
  %stride = hlsl.stride %items : !Items
  %all = vector.from_elements %up, %down, %length, %stride : vector<4xi32>
  return %all : vector<4xi32>
}

// CHECK-LABEL: @cbuffer(
func.func @cbuffer(%i: i32) -> f64 {
  %rows = hlsl.handle @rows : !hlsl.cbuffer<!Rows>
  %all = hlsl.contents %rows : !hlsl.cbuffer<!Rows>
  // CHECK: [[NEXT:%.*]] = add i32 %v0, 1
  // CHECK: @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle [[H:%.*]], i32 [[NEXT]])
  // CHECK-NOT: cbufferLoadLegacy.f32
  %c = hlsl.member %all[2] : !hlsl.ptr<!Rows>
  %element = hlsl.index %c[%i] : !hlsl.ptr<!hlsl.array<3 x vector<2xf32>>>
  %pair = hlsl.load %element : !hlsl.ptr<vector<2xf32>>
  // A lane that is not known is chosen from its row.
  // CHECK: [[STEP:%.*]] = mul i32 %v0, 4
  // CHECK: [[BYTE:%.*]] = add i32 [[STEP]], 4
  // CHECK: [[ROW:%.*]] = lshr i32 [[BYTE]], 4
  // CHECK: @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle [[H]], i32 [[ROW]])
  // CHECK-COUNT-3: select
  %b = hlsl.member %all[1] : !hlsl.ptr<!Rows>
  %lane = hlsl.index %b[%i] : !hlsl.ptr<vector<3xi32>>
  %chosen = hlsl.load %lane : !hlsl.ptr<i32>
  // The double shares the last row of the array.
  // CHECK: [[LAST:%.*]] = call %dx.types.CBufRet.f64 @dx.op.cbufferLoadLegacy.f64(i32 59, %dx.types.Handle [[H]], i32 3)
  // CHECK: extractvalue %dx.types.CBufRet.f64 [[LAST]], 1
  %d = hlsl.member %all[3] : !hlsl.ptr<!Rows>
  %value = hlsl.load %d : !hlsl.ptr<f64>
  return %value : f64
}

// CHECK-LABEL: @raw(
func.func @raw(%at: i32, %value: i32) {
  %bytes = hlsl.handle @bytes : !Bytes
  // CHECK: @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle [[H:%.*]], i32 %v0, i32 undef, i8 15, i32 4)
  // CHECK: [[REST:%.*]] = add i32 %v0, 16
  // CHECK: @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle [[H]], i32 [[REST]], i32 undef, i8 1, i32 4)
  %five = hlsl.bytes %bytes[%at] : !Bytes -> !hlsl.ptr<!hlsl.array<5 x i32>>
  %words = hlsl.load %five : !hlsl.ptr<!hlsl.array<5 x i32>>
  // CHECK: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle [[H]], i32 6, i32 %v0, i32 undef, i32 undef, i32 %v1)
  // CHECK: @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle [[H]], i32 %v0, i32 undef, i32 undef, i32 %v0, i32 %v1)
  %word = hlsl.bytes %bytes[%at] : !Bytes -> !hlsl.ptr<i32>
  %least = hlsl.atomic umin %word, %value : !hlsl.ptr<i32>
  %found = hlsl.compare_exchange %word, %at, %value : !hlsl.ptr<i32>
  return
}

// CHECK-LABEL: @typed(
func.func @typed(%i: i32, %y: f32, %big: f64) {
  // Writing one lane writes back the whole texel.
  // CHECK: [[TEXEL:%.*]] = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle [[H:%.*]], i32 %v0, i32 undef)
  // CHECK: [[X:%.*]] = extractvalue %dx.types.ResRet.f32 [[TEXEL]], 0
  // CHECK: @dx.op.bufferStore.f32(i32 69, %dx.types.Handle [[H]], i32 %v0, i32 undef, float [[X]], float %v1, float [[X]], float [[X]], i8 15)
  %one = arith.constant 1 : i32
  %pairs = hlsl.handle @pairs : !Pairs
  %pair = hlsl.element %pairs[%i] : !Pairs
  %lane = hlsl.index %pair[%one] : !hlsl.ptr<vector<2xf32>>
  hlsl.store %y to %lane : !hlsl.ptr<f32>
  // CHECK: [[HALVES:%.*]] = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %v2)
  // CHECK: [[LOW:%.*]] = extractvalue %dx.types.splitdouble [[HALVES]], 0
  // CHECK: [[HIGH:%.*]] = extractvalue %dx.types.splitdouble [[HALVES]], 1
  // CHECK: @dx.op.bufferStore.i32(i32 69, {{.*}}, i32 undef, i32 [[LOW]], i32 [[HIGH]], {{.*}}, i8 15)
  %wide = hlsl.handle @wide : !Wide
  %texel = hlsl.element %wide[%i] : !Wide
  hlsl.store %big to %texel : !hlsl.ptr<f64>
  return
}
