// Doubles each number in a buffer.
RWStructuredBuffer<float> numbers : register(u0);

[numthreads(4, 1, 1)]
void main(unsigned int lane : SV_GroupIndex) {
  numbers[lane] *= 2;
}
