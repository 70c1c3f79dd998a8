struct Item {
  uint3 points[3];
  uint key;
  uint tags[2];
  void bump(uint x) { key += x; tags[x & 1] ^= key; }
};

RWStructuredBuffer<uint> Out : register(u0);
RWStructuredBuffer<Item> Items : register(u1);
StructuredBuffer<uint> In : register(t2);
RWStructuredBuffer<uint> Other : register(u3);
cbuffer Constants : register(b4) { uint2 size; uint table[3]; };
static uint total = 3;

void exchange(inout uint x, inout uint y) { uint old = x; x = y + 1; y = old; }
void scribble(uint copy[5]) { copy[1] = 4; total += copy[total % 5]; }
Item make(uint x) { Item item = (Item)0; item.key = x; item.points[1] = x; return item; }

uint work(uint lane) {
  uint a = In[lane], b = lane;
  uint row[5] = { 1, 2, 3, 4, a };
  uint grid[3][4] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
  uint4 v = uint4(a, b, 3, 4);
  Item item = Items[lane * 2];
  Item pair[2] = { item, Items[lane * 2 + 1] };
  matrix<uint, 2, 3> m = { 1, 2, 3, 4, 5, a };
  for (uint i = 0; i < 2; ++i) {
    $statement
    $statement
    $statement
    $statement
    $statement
    $statement
  }
  uint hash = a * 31 + b;
  for (uint j = 0; j < 12; ++j) hash = hash * 31 + row[j % 5] + 7 * grid[j / 4][j % 4];
  Items[lane * 2] = item;
  Items[lane * 2 + 1] = pair[a & 1];
  return hash + v.x + v.y * 3 + v.z * 5 + v.w * 7 + total + m[1][1] + m[0][2];
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint result = work(lane);
  Out[lane * 8 + 7] ^= result;
}
