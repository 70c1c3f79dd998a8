// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

struct Point {
  float2 at;
  static const int dimensions = 2;
  static int made;
  void move(float2 by) { at += by; }
  float sum() { return this.at.x + at.y + later(); }
  float later() { return 100; }
  static Point origin();
  Point operator+(Point other) { Point p = { at + other.at }; return p; }
  Point operator-() { Point p = { -at }; return p; }
  float operator[](int axis) { return at[axis]; }
  operator float() { return at.y; }
  bool operator<(float limit) { return at.x < limit; }
};
int Point::made = 5;
Point Point::origin() { ++made; return (Point)0; }

struct Named : Point {
  int id;
  float sum() { return Point::sum() + id; }
};

struct Packed { uint low : 4; int middle : 5; uint high : 23; uint next : 3; };
struct Switches { bool first : 1; uint : 2; bool second : 1; };

struct Wrapped { int a; struct { int b; struct { int c; }; }; int d; int both() { return b + c; } };

interface Sized { int size(); };
interface Labelled { int name(); };
class Crate : Sized, Labelled { int side; int size() { return side * side; } int name() { return 7; } };

enum Plain { First, Third = First + 2, Fourth };
enum class Wide : uint64_t { Big = 1ull << 40 };

struct Limits { int most; };
int most(Limits limits) { return limits.most; }
static Limits Limits = { 9 };

typedef float2 Pair[2];
static const Pair pairs[] = { 1, 2, 3, 4, { 5, 6 }, float2(7, 8) };

void test() {
  Switches switches = (Switches)0;
  switches.second = V(6);
  EXPECT(!switches.first && switches.second && (uint)switches == 8 && sizeof(Switches) == 4);
  Crate crate = { V(3) };
  EXPECT(crate.size() + crate.name() == 16);

  Point p = { V(1), 2 };
  p.move(10);
  EXPECT(p.sum() == 123 && (p + -Point::origin())[V(1)] == 12 && p < 12);
  EXPECT(Point::made == 6 && p.dimensions == 2);

  decltype(p.at.x) height = p;
  EXPECT(height == 12 && (int)p == 12);

  Named named = { p, 7 };
  named.move(float2(1, 0));
  EXPECT(named.sum() == 131 && ((Point)named).sum() == 124);
  (Point)named = p;
  EXPECT(named.at.x == 11 && named.id == 7);
  EXPECT((int3)named == int3(11, 12, 7));
  EXPECT(((Named)V(3.5f)).id == 3 && ((Named)float3(V(1), 2, 3)).at.y == 2);

  Packed packed = { V(17), -3, 1, 5 };
  EXPECT(packed.low == 1 && packed.middle == -3 && packed.high == 1 && packed.next == 5);
  packed.middle += 19;
  packed.low--;
  EXPECT(packed.middle == -16 && packed.low == 0 && packed.high == 1);
  EXPECT(sizeof(Packed) == 8 && (uint)packed == (16 << 4 | 1 << 9));

  Wrapped wrapped = { V(1), 2, 3, 4 };
  wrapped.c *= 10;
  EXPECT(wrapped.both() == 32 && wrapped.d == 4 && sizeof(Wrapped) == 16);

  EXPECT(most(Limits) == 9);
  float sized[Fourth + max(1, 2)];
  EXPECT(sizeof(sized) == 20 && uint64_t(Wide::Big) >> V(40) == 1);
  EXPECT(pairs[V(1)][V(0)].y == 6 && sizeof(pairs) == 32);
}
