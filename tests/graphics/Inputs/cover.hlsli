// A corner of a triangle that covers the whole target. Every three vertices make one.
float4 cover(uint vertex) {
  return float4(vertex % 3 == 1 ? 3 : -1, vertex % 3 == 2 ? 3 : -1, 0, 1);
}
