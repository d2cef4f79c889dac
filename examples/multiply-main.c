/* Calls multiply.c on matrices of the given size, and prints a checksum. */
#include <stdio.h>
#include <stdlib.h>

void multiply(int n, double *c, const double *a, const double *b);

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 100;
  size_t count = (size_t)n * n;
  double *a = calloc(3 * count, sizeof *a), sum = 0;
  if (!a)
    return 1;
  double *b = a + count, *c = b + count;
  for (size_t i = 0; i < count; i++) {
    a[i] = i % 7;
    b[i] = i % 11;
  }
  multiply(n, c, a, b);
  for (size_t i = 0; i < count; i++)
    sum += c[i] * (i % 13);
  printf("%.0f\n", sum);
  free(a);
}
