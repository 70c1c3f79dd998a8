#define TWICE(x) ((x) + (x))
struct Base { float2 at; uint flags : 3; float sum() { return at.x + at.y; } };
struct Item : Base { row_major float2x2 turn[2]; };
enum Mode { Off, On };
template <typename T, int N> T total(T items[N]) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += items[i];
  return sum;
}
cbuffer Frame : register(b0) { float4x4 view; half time; };
float gain;
static const float table[] = { 1, 2, gain };
RWStructuredBuffer<Item> Items;
RWByteAddressBuffer Bytes;
Texture2D Images[2];
SamplerState State;
void split(float4 whole, out float2 low, inout float2 high) { low = whole.xy; high += whole.zw; }
float4 main(float4 at : SV_Position, uint index : INDEX) : SV_Target {
  Item item = Items[index];
  float4 color = Images[index].Sample(State, at.xy);
  split(mul(view, color), color.xy, item.at);
  switch ((Mode)index) {
    case Off: discard;
    default: Bytes.InterlockedAdd(0, 1, index); break;
  }
  while (index-- > 0 && WaveActiveAnyTrue(item.flags)) color[index] = TWICE(time);
  Bytes.Store(4, item.turn[1]);
  return item.sum() > 0 ? color : total(table);
}
