// RUN: cir-abi-diff %s --target=x86_64-linux-gnu,aarch64-linux-gnu | count 0

// RUN: sh -c 'cir-abi-diff "$0" --target=x86_64-linux-gnu -Xcir -DPLANT; echo "status $?"' %s \
// RUN:   | FileCheck %s --implicit-check-not=differs
// RUN: not cir-abi-diff %s --target=x86_64-linux-gnu -Xcir -DPLANT --json > %t.json
// RUN: %python -m json.tool --compact %t.json | FileCheck %s --check-prefix=JSON
// RUN: not cir-abi-diff %s --target=x86_64-linux-gnu -Xcir -DPLANT --all-attributes \
// RUN:   | FileCheck %s --check-prefix=HINTS

#ifdef PLANT
#define EITHER(classic, cir) cir
#else
#define EITHER(classic, cir) classic
#endif

struct Point { EITHER(int, float) x, y, z; };
struct Big { long words[EITHER(4, 5)]; };

// CHECK: planted.c:[[#@LINE+4]]: function 'move' differs on x86_64-unknown-linux-gnu
// CHECK-NEXT: classic: declare external void (i64, i32)
// CHECK-NEXT: CIR:     declare external void (<2 x float>, float)
// JSON: {"targets":[{"differences":[{"caller":null,"cir":"declare external void (<2 x float>, float)","classic":"declare external void (i64, i32)","file":"{{.*}}planted.c","kind":"function","line":[[#@LINE+1]],"name":"move"},
void move(struct Point);

// CHECK: planted.c:[[#@LINE+3]]: function 'narrow' differs
// CHECK-NEXT: classic: define external i8 signext ()
// CHECK-NEXT: CIR:     define external i8 zeroext ()
EITHER(signed, unsigned) char narrow(void) { return 1; }

// CHECK: planted.c:[[#@LINE+3]]: global 'big' differs
// CHECK-NEXT: classic: define external, 32 bytes, align 8
// CHECK-NEXT: CIR:     define external, 40 bytes, align 8
struct Big big;

// CHECK: planted.c:[[#@LINE+3]]: global 'flag' differs
// CHECK-NEXT: classic: define external, 4 bytes, align 4
// CHECK-NEXT: CIR:     define weak, 4 bytes, align 64
EITHER(, __attribute__((weak, aligned(64)))) int flag = 1;

// CHECK: planted.c:[[#@LINE+3]]: global 'lost' differs
// CHECK-NEXT: classic: define external
// CHECK-NEXT: CIR:     missing
EITHER(, extern) int lost;

// HINTS: planted.c:[[#@LINE+2]]: function 'hinted' differs
// HINTS: CIR: define external void (ptr noalias noundef)
void hinted(int *EITHER(, restrict) p) {}

int print(const char *, ...);

void user(struct Point *p, void (*f)(struct Big)) {
  // CHECK: planted.c:[[#@LINE+1]]: global 'user.count' differs
  static EITHER(int, long) count;
  // CHECK: planted.c:[[#@LINE+1]]: call to 'move' in 'user' differs
  move(*p);
  print("", 1);
  // CHECK: planted.c:[[#@LINE+3]]: call to 'print' in 'user' differs
  // CHECK-NEXT: classic: i32 (ptr, ..., i32, i32)
  // CHECK-NEXT: CIR:     i32 (ptr, ..., i32, i64)
  print("", 1, ++count);
  // CHECK: planted.c:[[#@LINE+3]]: indirect call in 'user' differs
  // CHECK-NEXT: classic: void (ptr byval(32 bytes) align 8)
  // CHECK-NEXT: CIR:     void (ptr byval(40 bytes) align 8)
  f(big);
}
// CHECK-NEXT: status 1
