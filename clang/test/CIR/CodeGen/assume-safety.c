// `assume_safety` lets the vectoriser take a loop that it cannot prove safe.
// RUN: clang -fclangir -fverify-intermediate-code --target=x86_64-linux-gnu -O2 \
// RUN:   -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:

void promised(int *a, int *index, int n) {
#pragma clang loop vectorize(assume_safety)
  // CHECK: assume-safety.c:[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++)
    a[index[i]] += 1;
}

void unknown(int *a, int *index, int n) {
  for (int i = 0; i < n; i++)
    a[index[i]] += 1;
}
