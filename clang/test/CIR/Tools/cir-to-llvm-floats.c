// Constants that are wider than a double keep every bit in the printed text.
// RUN: clang -fclangir -emit-cir %s -o %t.cir
// RUN: cir-opt -cir-to-llvm %t.cir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: mlir-translate --mlir-to-llvmir %t.mlir -o %t.ll
// RUN: %stock-clang -w %t.ll -o %t && %t > %t.out
// RUN: %stock-clang %s -o %t.stock && %t.stock | diff - %t.out

// So they do when a long list is printed in decimal.
// RUN: cir-opt -cir-to-llvm --mlir-print-elementsattrs-with-hex-if-larger=-1 %t.cir \
// RUN:   | mlir-translate --mlir-to-llvmir -o %t.ll
// RUN: %stock-clang -w %t.ll -o %t && %t | diff - %t.out

int printf(const char *, ...);

typedef __float128 quads __attribute__((vector_size(32)));

// CHECK-LABEL: llvm.mlir.global external @scalar()
// CHECK-NEXT: %[[BITS:.*]] = llvm.mlir.constant(302223153868824124378317 : i80)
// CHECK-NEXT: llvm.bitcast %[[BITS]] : i80 to f80
long double scalar = 1.1L;
// CHECK: llvm.mlir.global external @exact(1.500000e+00 : f80)
long double exact = 1.5L;
long double edges[] = {1e4000L, 0.1L, -1e-4940L, 0x1p-1074L, -0.0L,
                       __builtin_infl(), __builtin_nanl("1"),
                       __builtin_nansl("1")};
long double grid[2][2] = {{0.1L, 0.2L}, {0.3L, 4}};
long double same[3] = {0.1L, 0.1L, 0.1L};
// CHECK: llvm.mlir.global external @many(dense<"0x
long double many[200] = {0.1L, [1 ... 199] = 0.3L};
__float128 quad = 1.1Q;
quads vector = {0.1Q, 1e4000Q};
quads vectors[2] = {{0.1Q, 0.2Q}, {0.3Q, 0.3Q}};
struct {
  char tag;
  long double one, two[2];
  __float128 three;
} record = {1, 0.1L, {0.2L, 0.3L}, 0.4Q};

static void show(const void *object, int count, int width) {
  for (const unsigned char *p = object; count--; p += 16) {
    for (int i = width; i--;)
      printf("%02x", p[i]);
    printf("\n");
  }
}
#define LONG(x) show(&x, sizeof x / 16, 10)
#define QUAD(x) show(&x, sizeof x / 16, 16)

int main(void) {
  LONG(scalar), LONG(exact), LONG(edges), LONG(grid), LONG(same), LONG(many);
  QUAD(quad), QUAD(vector), QUAD(vectors);
  LONG(record.one), LONG(record.two), QUAD(record.three);

  long double sum = exact + 0.1L, locals[] = {0.7L, 1e-4000L};
  long double chosen = record.tag ? 0.9L : scalar;
  _Complex long double complex = __builtin_complex(0.1L, 0.2L);
  quads product = vector * (quads){0.3Q, 0.7Q}, scaled = vector * 0.1Q;
  LONG(sum), LONG(locals), LONG(chosen), LONG(complex);
  QUAD(product), QUAD(scaled);
}
