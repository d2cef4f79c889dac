// Each fault is planted in the CIR compilation only.
// DEFINE: %{diff} = cir-abi-diff --promises %s --target=x86_64-linux-gnu -O2 -w
// RUN: %{diff} | count 0
// RUN: not %{diff} -Xcir -DPLANT | FileCheck %s
// RUN: not %{diff} -Xcir -DPLANT --json | FileCheck %s --check-prefix=JSON
// JSON: "column":

// Without the option, none of them shows.
// RUN: cir-abi-diff %s --target=x86_64-linux-gnu -O2 -w -Xcir -DPLANT | count 0

// CIR may promise less, unless every difference is asked for.
// RUN: %{diff} -Xcir -fwrapv -Xcir -fno-strict-aliasing | count 0
// RUN: not %{diff} -Xcir -fwrapv --all-attributes | FileCheck %s --check-prefix=LESS
// LESS: classic: nsw
// RUN: not %{diff} -fno-strict-overflow -Xcir -fstrict-overflow | FileCheck %s --check-prefix=MORE
// MORE-DAG: CIR: inbounds, nuw
// MORE-DAG: CIR: nsw
// RUN: not %{diff} -Xcir -ffinite-math-only | FileCheck %s --check-prefix=FAST
// FAST-DAG: CIR: ninf, nnan
// FAST-DAG: CIR: "no-nans-fp-math"="true"
// RUN: not %{diff} -ftrivial-auto-var-init=zero -Xcir -ftrivial-auto-var-init=uninitialized \
// RUN:   | FileCheck %s --check-prefix=UNFILLED
// UNFILLED: write 'buffer' in 'fills' differs

// RUN: %{diff} --show-accepted | FileCheck %s --check-prefix=ACCEPTED
// ACCEPTED: function 'whole' differs
// ACCEPTED: accepted: Classic CodeGen fills less of the same register

#ifdef PLANT
#define EITHER(classic, cir) cir
#else
#define EITHER(classic, cir) classic
#endif

// CHECK: promises.c: module differs
// CHECK-NEXT: classic: llvm.global_ctors start(200)
// CHECK-NEXT: CIR: llvm.global_ctors start(300)
__attribute__((constructor(EITHER(200, 300)))) void start(void) {}

typedef int Loose __attribute__((aligned(1)));
// CHECK: promises.c:[[#@LINE+3]]:{{[0-9]+}}: read in 'aligned' differs
// CHECK-NEXT: classic: align 1
// CHECK-NEXT: CIR: align 4
int aligned(void *p) { return *(EITHER(Loose, int) *)p; }

// CHECK: promises.c:[[#@LINE+3]]:{{[0-9]+}}: write in 'device' differs
// CHECK-NEXT: classic: volatile 4 bytes, align 4
// CHECK-NEXT: CIR: volatile 1 bytes, align 1
void device(void *p) { *(volatile EITHER(int, char) *)p = 1; }

// CHECK: promises.c:[[#@LINE+3]]:{{[0-9]+}}: read in 'ordered' differs
// CHECK-NEXT: classic: atomic acquire 4 bytes
// CHECK-NEXT: CIR: atomic monotonic 4 bytes
int ordered(int *p) { return __atomic_load_n(p, EITHER(2, 0)); }

typedef float Any __attribute__((may_alias));
// CHECK: promises.c:[[#@LINE+3]]:{{[0-9]+}}: read in 'tagged' differs
// CHECK-NEXT: classic: alias tag 'omnipotent char'
// CHECK-NEXT: CIR: alias tag 'float'
float tagged(void *p) { return *(EITHER(Any, float) *)p + 1; }

// CHECK: promises.c:[[#@LINE+3]]: function 'twice' differs
// CHECK-NEXT: classic: returns_twice
// CHECK-NEXT: CIR: missing
__attribute__((EITHER(returns_twice, ))) int twice(void);
int calls(void) { return twice(); }

// CHECK: promises.c:[[#@LINE+3]]: global 'table' differs
// CHECK-NEXT: classic: 2 at byte 4
// CHECK-NEXT: CIR: 3 at byte 4
int table[] = {1, EITHER(2, 3)};

struct Pair { int a, b; };
int sum(struct Pair *p) { return p->a + p->b; }

union Holed { struct { float f; double d; } a; double b[2]; };
void whole(union Holed u) {}

void use(char *);
void fills(void) { char buffer[64]; use(buffer); }
