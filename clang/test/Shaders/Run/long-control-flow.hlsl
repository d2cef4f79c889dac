// RUN: %check-shader %s
// Long rows of statements that each leave the row, or enter it in the middle.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

#define TEN(S, N) S(N) S(N + 1) S(N + 2) S(N + 3) S(N + 4) S(N + 5) S(N + 6) S(N + 7) S(N + 8) S(N + 9)
#define FIFTY(S, N) TEN(S, N) TEN(S, N + 10) TEN(S, N + 20) TEN(S, N + 30) TEN(S, N + 40)
#define HUNDREDS(S, N) FIFTY(S, N) FIFTY(S, N + 50) FIFTY(S, N + 100) FIFTY(S, N + 150)

#define RETURN(N) if (x == N) return sum; sum += 2;
int earlyReturns(int x) {
  int sum = 0;
  FIFTY(RETURN, 0)
  return -sum;
}

#define ELSE_IF(N) if (x < N) found = In[N]; else
int elseIfs(int x) {
  int found;
  FIFTY(ELSE_IF, 0) found = -1;
  return found;
}

#define CASE(N) case N: x += In[1]; if (x == stop) break; ++steps;
int fallThrough(int x, int stop) {
  int steps = 0;
  switch (x) { HUNDREDS(CASE, 0) }
  return x * 1000 + steps;
}

#define LEAVE(N) if (x == N) { sum += N; break; } \
  if (x == N + 100) { sum += 1000; x = next; continue; } \
  if (x == N + 200) return -sum - (N); \
  ++sum;
int leaveLoops(int x, int next) {
  int sum = 0;
  for (int round = 0; round < In[2]; ++round) {
    for (int i = 0; i < In[3]; ++i) { FIFTY(LEAVE, 0) }
    sum += 10000;
  }
  return sum;
}

[numthreads(1, 1, 1)] void main() {
  Out[0] = earlyReturns(In[40]);            // expect: 80
  Out[1] = earlyReturns(In[60]);            // expect: -100
  Out[2] = elseIfs(In[33]);                 // expect: 34
  Out[3] = elseIfs(In[70]);                 // expect: -1
  for (int i = 0; i < In[4]; ++i) {
    int2 cases[4] = {int2(3, 999), int2(60, 150), int2(190, 999), int2(500, 0)};
    // expect: 200197 150089 200010 500000
    Out[4 + i] = fallThrough(cases[i].x, cases[i].y);
    int2 ways[4] = {int2(30, 0), int2(120, 5), int2(110, 240), int2(900, 0)};
    // expect: 20120 21040 -1090 20300
    Out[8 + i] = leaveLoops(ways[i].x, ways[i].y);
  }
}
