// Under -fopenmp-simd, the clauses of a loop mean what they do in stock Clang.

// RUN: %run-c(-fopenmp-simd)
// RUN: %run-c(-fopenmp-simd -x c++ -lstdc++)

#ifdef __cplusplus
extern "C" {
#endif
#include "check.h"
#ifdef __cplusplus
}
#endif

int in[100], out[100], global, counter;
#pragma omp threadprivate(counter)
#pragma omp declare reduction(both : int : omp_out += omp_in)
#pragma omp declare simd
static int twice(int x) { return 2 * x; }

__attribute__((noinline)) static void clauses(int n) {
  int sum = 5, most = 0, i, scratch = 7, last = 0, j = 10, *p = out;
#pragma omp simd reduction(both : sum) reduction(max : most) reduction(+ : global) simdlen(4)
  for (i = 0; i < n; ++i) {
    sum += twice(in[i]);
    most = in[i] > most ? in[i] : most;
    global += in[i];
  }
  ASSERT(9905, sum);
  ASSERT(99, most);
  ASSERT(4950, global);
  ASSERT(100, i);

#pragma omp parallel for simd private(scratch, global) lastprivate(last)
  for (int k = n - 1; k >= 0; k -= 3) {
    scratch = global = in[k] + 1;
    last = scratch + global;
    if (k & 1)
      continue;
    out[k] = last;
  }
  ASSERT(7, scratch);
  ASSERT(4950, global);
  ASSERT(2, last);
  ASSERT(14, out[6]);

  // The clause steps these, and they keep what the last iteration leaves.
#pragma omp simd linear(j : n / 50) linear(p) aligned(p : 4)
  for (int k = 0; k < n; ++k)
    *p = j;
  ASSERT(208, out[99]);
  ASSERT(208, j);
  ASSERT(99, p - out);

  j = 0;
#pragma omp simd collapse(2) linear(j)
  for (int row = 0; row < n / 10; ++row)
    for (int column = 0; column < 10; ++column)
      out[row * 10 + column] = j++ + row;
  ASSERT(108, out[99]);
}

__attribute__((noinline)) static void sharing(int *a, int n, int apart) {
#pragma omp simd safelen(2)
  for (int i = 2; i < n; ++i)
    a[i] = a[i - 2] + 1;
  ASSERT(49, a[98]);
#pragma omp simd if (apart)
  for (int i = 1; i < n; ++i)
    a[i] = a[i - 1] + 1;
  ASSERT(99, a[99]);

  int bins[2] = {0}, pair[2], seen = 0;
#pragma omp simd reduction(+ : bins) private(pair)
  for (int i = 0; i < n; ++i) {
    pair[i & 1] = a[i];
    bins[i & 1] += pair[i & 1];
  }
  ASSERT(2500, bins[1]);
#pragma omp simd
  for (int i = 0; i < n; ++i) {
#pragma omp ordered simd
    a[seen++] = i + 1;
  }
  ASSERT(100, a[99]);
}

static int limit(void) { return 10; }
static void bounds(int step) {
  int total = 0;
#pragma omp simd collapse(2) reduction(+ : total)
  for (int i = 0; i < 10; ++i)
    for (int j = 0; i > j; j += step)
      total += 1;
  ASSERT(25, total);
#pragma omp simd reduction(+ : total)
  for (int *p = in + limit(); p != in; p -= 1)
    total += *p;
  ASSERT(80, total);
}

// The iterations are counted first, so a counter may wrap past its bound.
__attribute__((noinline)) static void wrapping(unsigned n, int step) {
  int total = 0;
#pragma omp simd reduction(+ : total)
  for (unsigned i = n; i > 0; i -= step)
    total += in[i];
  ASSERT(16, total);
#pragma omp simd reduction(+ : total)
  for (unsigned i = n; 0 <= i; --i)
    total += in[i];
  ASSERT(44, total);
#pragma omp simd reduction(+ : total)
  for (unsigned i = n; i < n; i += step)
    total += 1;
  ASSERT(44, total);
  total = 0;
#pragma omp simd collapse(2) reduction(+ : total)
  for (unsigned char i = 254; i <= 254; i = i + 4)
    for (signed char j = -120; j < 127; j += 100)
      total += i + j;
  ASSERT(702, total);
#pragma omp simd reduction(+ : total)
  for (unsigned char i = 0; i < 254 + step; ++i)
    total += 1;
  ASSERT(958, total);
}

typedef struct {
  int sum, parts;
} Tally;
static void begin(Tally *own, Tally *original) {
  own->sum = 0;
  own->parts = original->parts * 10;
}
#pragma omp declare reduction(tally : Tally : omp_out.sum += omp_in.sum, omp_out.parts += omp_in.parts) initializer(begin(&omp_priv, &omp_orig))
#pragma omp declare reduction(doubled : int : omp_out += 2 * omp_in) initializer(omp_priv = 1)
#pragma omp declare reduction(tripled : int : omp_out += 3 * omp_in)

static void declared(int n, int ran) {
  Tally t = {5, 1};
  int a = 100, b = 200, c = 300;
#pragma omp simd reduction(tally : t) reduction(doubled : a, b) reduction(tripled : c)
  for (int i = 0; i < n; ++i)
    t.sum += i, a += i, b += 1, c += i;
  ASSERT(ran ? 11 : 5, t.sum);
  ASSERT(ran ? 11 : 1, t.parts);
  ASSERT(ran ? 114 : 100, a);
  ASSERT(ran ? 210 : 200, b);
  ASSERT(ran ? 318 : 300, c);
}

static void serial(void) {
#pragma omp parallel for
  for (int i = 0; i < 10; ++i) {
#pragma omp atomic
    counter += i;
#pragma omp critical
    ++counter;
  }
#pragma omp barrier
  ASSERT(55, counter);

  int hidden = 1, first = 1, last = 1, total = 1;
#pragma omp parallel for private(hidden, global) firstprivate(first) lastprivate(last) reduction(+ : total)
  for (int i = 0; i < 4; ++i) {
    hidden = global = first = last = i;
    total += hidden;
  }
  ASSERT(1, hidden);
  ASSERT(3, first);
  ASSERT(3, last);
  ASSERT(7, total);
}

#ifdef __cplusplus
static void references(int &total) {
  int step = 0;
  [&] {
#pragma omp simd reduction(+ : total) linear(step : 2)
    for (int each : in)
      total += each + step;
  }();
  ASSERT(14851, total);
  ASSERT(198, step);
}

struct Counted {
  static inline int alive;
  Counted() { ++alive; }
  ~Counted() { --alive; }
  void operator=(const Counted &other) { value = other.value + 100; }
  int value = 1;
};
#pragma omp declare reduction(merged : Counted : omp_out.value += omp_in.value)
struct Members {
  unsigned down = 0;
  int sum = 1, scratch = 2, index = 0, size = 100;
  void run() {
    Counted object;
#pragma omp simd reduction(+ : sum) private(scratch, object)
    for (index = 0; index < size; ++index) {
      scratch = in[index];
      sum += scratch + Counted::alive;
    }
    ASSERT(5151, sum);
    ASSERT(2, scratch);
    ASSERT(1, Counted::alive);
#pragma omp parallel for reduction(+ : sum) private(scratch)
    for (int i = 0; i < 4; ++i)
      sum += scratch = i;
    ASSERT(5157, sum);
#pragma omp simd reduction(+ : sum) lastprivate(index)
    for (index = 1; index < 4; ++index)
      sum += index;
    ASSERT(5163, sum);
    ASSERT(4, index);
    object.value = 50;
    for (int n : (int[]){3, 0}) {
#pragma omp simd lastprivate(object)
      for (int i = 0; i < n; ++i)
        object.value += 2;
      ASSERT(107, object.value);
    }
#pragma omp simd reduction(merged : object)
    for (down = 5; down > 0; down -= 2)
      object.value += down;
    ASSERT(117, object.value);
    ASSERT(1, Counted::alive);
    ASSERT(2, scratch);
  }
};
#endif

int main(void) {
  for (int i = 0; i < 100; ++i)
    in[i] = i;
  clauses(100);
  out[0] = 0;
  sharing(out, 100, 0);
  bounds(2);
  wrapping(7, 2);
  declared(4, 1);
  declared(0, 0);
  serial();
#ifdef __cplusplus
  int total = 1;
  references(total);
  Members().run();
#endif
}
