// A little of what most compute shaders do, in words that clang takes without its header.
typedef vector<float, 4> Colour;
typedef vector<unsigned int, 3> Place;

cbuffer Blur : register(b0) {
  float weight;
  unsigned int radius;
};
StructuredBuffer<Colour> source : register(t1);
RWStructuredBuffer<Colour> target : register(u2);

Colour fade(Colour colour, unsigned int distance) {
  if (distance > 2 && (distance & 1) != 0)
    return colour.wzyx * weight;
  return colour / float(distance + 1);
}

[numthreads(64, 1, 1)]
void main(Place place : SV_DispatchThreadID) {
  Colour sum = source[place.x];
  for (unsigned int step = 0; step < radius; ++step)
    sum += fade(source[(place.x + step * 3) % 256], step ^ (place.x >> 2));
  if (sum.x < 0.5)
    sum.y = sum.z - 1;
  else
    target[place.x + 256] = sum;
  target[place.x] = sum;
}
