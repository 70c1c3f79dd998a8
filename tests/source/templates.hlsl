// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

template <typename T, int N = 2> struct Stack {
  T items[N];
  int count;
  void push(T item) { items[count++] = item; }
  T top();
  template <typename U> U as() { return U(top()); }
  template <int Scale> T scaled();
};
template <typename T, int N> T Stack<T, N>::top() { return items[count - 1]; }

template <typename T, int N> template <int Scale> T Stack<T, N>::scaled() { return Scale * top(); }
template struct Stack<int, 4>;

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> struct Lanes { static const int count = 0; };
template <typename T, int N> struct Lanes<vector<T, N> > { static const int count = N; using Scalar = T; };
template <typename T> struct Lanes<Stack<T>> { static const int count = -1; };

template <class A, class B> static const bool same = false;
template <class A> static const bool same<A, A> = true;
template <typename T> using Twice = vector<T, 2>;

template <typename T> T larger(T a, T b) { return a < b ? b : a; }
template <> uint larger<uint>(uint a, uint b) { return 99; }
int larger(int a, int b) { return -1; }
template <typename T, int N> T total(T items[N]) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += items[i];
  return sum;
}

template <bool B, typename T = void> struct Only {};
template <typename T> struct Only<true, T> { typedef T type; };
template <typename T> typename Only<sizeof(T) == 4, int>::type size(T) { return 4; }
template <typename T> typename Only<(sizeof(T) > 4), int>::type size(T) { return 8; }

void test() {
  Stack<float, 3> stack = (Stack<float, 3>)0;
  stack.push(V(1.5f));
  stack.push(2.5);
  EXPECT(stack.top() == 2.5 && stack.as<int>() == 2 && stack.count == 2);
  EXPECT(stack.scaled<4>() == 10);
  EXPECT(Factorial<5>::value == 120);
  EXPECT(Lanes<int>::count == 0 && Lanes<float3>::count == 3 && Lanes<Stack<int>>::count == -1);
  EXPECT(same<Lanes<uint2>::Scalar, uint> && !same<int, uint> && same<Twice<int>, int2>);
  EXPECT(larger(1, V(2.5f)) == 2.5 && larger(1u, 2u) == 99);
  EXPECT(larger(1, 2) == -1 && larger<int>(1, 2) == 2);
  float2 items[3] = { V(1), 2, 3, 4, 5, 6 };
  EXPECT(total(items) == float2(9, 12));
  EXPECT(size(1.0f) == 4 && size(float2(1, 2)) == 8);
}
