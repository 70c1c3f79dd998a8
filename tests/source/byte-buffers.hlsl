// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

[[vk::binding(1)]] RWByteAddressBuffer Scratch;

struct Item { float weight; uint2 ids; };
struct Store {
  RWByteAddressBuffer bytes;
  uint word(uint index) { return bytes.Load(4 * index); }
};

void test() {
  Store store = { Scratch };
  // A matrix lies by columns, with no gaps.
  Scratch.Store(V(0), int3x2(1, 2, 3, 4, 5, 6));
  EXPECT(Scratch.Load4(0) == uint4(1, 3, 5, 2));
  EXPECT(Scratch.Load<int3x2>(V(0)) == int3x2(1, 2, 3, 4, 5, 6));
  EXPECT(Scratch.Load<int3[2]>(0)[1] == int3(2, 4, 6));

  Item item = { 0.5, 7, 8 };
  Scratch.Store<Item>(32, item);
  EXPECT(store.word(V(9)) == 7 && Scratch.Load<Item>(32).weight == 0.5);

  uint before, size;
  Scratch.InterlockedMin(0, V(-5), before);
  EXPECT(before == 1 && Scratch.Load<int>(0) == -5);
  Scratch.InterlockedMin(0, V(9u));
  Scratch.InterlockedCompareExchange(0, 9, 10, before);
  EXPECT(before == 9 && store.word(0) == 10);
  float old;
  Scratch.InterlockedCompareExchangeFloatBitwise(32, 0.5, 2.0, old);
  EXPECT(old == 0.5 && Scratch.Load<float>(32) == 2);
  Scratch.GetDimensions(size);
  EXPECT(size == 256);
}
