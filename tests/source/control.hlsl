// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

static int calls;

bool count(bool result) {
  ++calls;
  return result;
}

int classify(int n) {
  int sum = 0;
  switch (n) {
    case 0: sum += 1;
    case 1:
    case 2: int more; more = 10; sum += more;
    default: sum += 100; break;
    case 5: { if (n > 0) return -1; }
    case 6: { sum = 6; case 7: sum += 7; }
  }
  return sum;
}

int ticket(int first) {
  static int next = first;
  return next++;
}

void test() {
  EXPECT(classify(V(0)) == 111 && classify(V(2)) == 110 && classify(V(9)) == 100);
  EXPECT(classify(V(5)) == -1 && classify(V(6)) == 13 && classify(V(7)) == 7);

  int sum = 0, last = -1;
  for (int i = 0; i < V(10); ++i) {
    switch (i % 3) {
      case 0: continue;
      case 1: break;
    }
    int j = 0;
    while (true) {
      if (++j > i) break;
      sum += j;
    }
    last = i;
    if (i == 5) break;
  }
  EXPECT(sum == 29 && last == 5);

  int n = V(0);
  do {
    if (++n % 2) continue;
    sum = n;
  } while (n < 5);
  EXPECT(n == 5 && sum == 4);

  if (int none = V(0)) sum = 1;
  else if (n++ == 4) sum = 2;
  else if (n++ == 6) { int sum = 3; sum++; }
  else sum = 5;
  EXPECT(n == 7 && sum == 4);

  // Operands that are skipped have no effect.
  bool no = V(0);
  EXPECT(!(no && count(true)) && (!no || count(true)) && calls == 0);
  EXPECT((no || count(true)) && (no ? count(false) : !count(false)) && calls == 2);
  float mixed = no ? n++ : (sum++, 0.5);
  EXPECT(mixed == 0.5 && n == 7 && sum == 5);
  EXPECT(sizeof(n++) == 4 && n == 7);

  // Only the chosen arm is assigned to.
  int left = 1, right = 2, row[2] = { 3, 4 };
  (no ? left : right) = 20;
  EXPECT(((!no ? (no ? right : row[left++]) : left) += 5) == 9);
  EXPECT(left == 2 && right == 20 && row[0] == 3 && row[1] == 9);

  EXPECT(ticket(V(5)) == 5 && ticket(50) == 6);
}
