// The linker redirects calls of Sema's functions to HLSL's rules. A release of
// Clang that inlined one would bypass its hook in silence.
// RUN: %dxc -T cs_6_0 -Xclang -print-stats %s -Fo %t.spv 2>&1 | grep '^HLSL hook' > %t.txt
// RUN: FileCheck %s --implicit-check-not=': 0' < %t.txt
// CHECK: HLSL hook ActOnBinOp
RWStructuredBuffer<int> Out;

template <typename T> T all(T x, int bias = 1) {
  T y = -x + T(x.y, 2) * sizeof(T) + sizeof(x);
  do
    y++;
  while (y[0] < bias);
  return y;
}

[numthreads(1, 1, 1)]
void main() {
  int n;
  switch (n = Out[0]) {
  case 0:
    vector<int, 2> unused = -n;
    matrix<int, 2, 2> neither;
  default:
    Out[0] = n ? all(int2(n, sizeof(n))).x : (int)1.5;
  }
}
