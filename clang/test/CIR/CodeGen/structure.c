// What -emit-cir keeps of a program.
// RUN: clang -fclangir --target=x86_64-linux-gnu -emit-cir %s -o - | FileCheck %s

// CHECK-DAG: !rec_Span = !cir.struct<"Span" {!cir.ptr<!u8i>, !u64i}>
// CHECK-DAG: !rec_Cell = !cir.union<"Cell" {!s32i, !cir.array<!u8i x 6>}, padding = {!cir.array<!u8i x 4>}>
// CHECK-DAG: #bfi_mode = #cir.bitfield_info<name = "mode", storage_type = !u16i, size = 3, offset = 9, is_signed = false>
// CHECK: module @"{{.*}}structure.c" attributes {cir.lang = #cir.lang<c>
// CHECK-SAME: cir.triple = "x86_64-unknown-linux-gnu"
struct Span { unsigned char *data; unsigned long size; };
union Cell { int i; unsigned char bytes[6]; };
struct Flags { unsigned short low : 9, mode : 3; };

// CHECK: cir.global external dso_local @cell = #cir.const_record<{#cir.int<7> : !s32i}> : !rec_Cell
// CHECK: cir.global external dso_local @table = #cir.zero : !cir.array<!s16i x 12>
// CHECK: cir.global external dso_local @sixth = #cir.global_view<@table, [5 : i32]> : !cir.ptr<!s16i>
union Cell cell = {7};
short table[12], *sixth = &table[5];

// CHECK-LABEL: cir.func {{.*}}@rest(%arg0: !rec_Span {{.*}}) -> !rec_Span
// CHECK: cir.alloca !rec_Span, !cir.ptr<!rec_Span>, ["s", init]
// CHECK: cir.get_member %{{.*}}[0] {name = "data"}
// CHECK: cir.ptr_stride
// CHECK: cir.return %{{.*}} : !rec_Span
struct Span rest(struct Span s) { return (struct Span){s.data + 1, s.size - 1}; }

// CHECK-LABEL: cir.func {{.*}}@mode(
// CHECK: cir.get_bitfield align(2) (#bfi_mode,
int mode(struct Flags *f) { return f->mode; }

// CHECK-LABEL: cir.func {{.*}}@loops(
// CHECK: cir.for : cond {
// CHECK:   cir.cmp lt
// CHECK:   cir.condition(
// CHECK: } body {
// CHECK:   cir.get_element
// CHECK:   cir.ternary(
// CHECK:   cir.if
// CHECK:     cir.continue
// CHECK: } step {
// CHECK:   cir.inc nsw
// CHECK: cir.while {
// CHECK: cir.do {
void loops(int n) {
  for (int i = 0; i < n; i++)
    if (table[i] && n > 2)
      continue;
  while (n)
    do n--; while (n & 1);
}

// CHECK-LABEL: cir.func {{.*}}@jumps(
// CHECK: cir.switch(
// CHECK:   cir.case(anyof, [#cir.int<1> : !s32i, #cir.int<2> : !s32i]) {
// CHECK:     cir.break
// CHECK:   cir.case(range, [#cir.int<5> : !s32i, #cir.int<9> : !s32i]) {
// CHECK:     cir.goto "out"
// CHECK:   cir.case(default, []) {
// CHECK:     cir.call @loops(
// CHECK: cir.label "out"
void jumps(int n) {
  switch (n) {
  case 1: case 2: break;
  case 5 ... 9: goto out;
  default: loops(n);
  }
out:;
}

// CHECK-LABEL: cir.func {{.*}}@variable_length(
// CHECK: cir.stacksave
// CHECK: cir.cleanup.scope {
// CHECK:   cir.alloca !s32i, !cir.ptr<!s32i>, %{{.*}} : !u64i, ["a"]
// CHECK: } cleanup normal {
// CHECK:   cir.stackrestore
void variable_length(int n) { int a[n]; }

// CHECK-LABEL: cir.func {{.*}}@numbers(
// CHECK: cir.fmuladd
// CHECK: cir.complex.mul %{{.*}} range(full) : !cir.complex<!cir.double> {cir.helper = @__muldc3}
_Complex double numbers(double x, _Complex double z) { return (x * x + 1) + z * z; }
