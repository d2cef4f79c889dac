// Functions and indirect calls have stock's type numbers, and a wrong call traps.

// DEFINE: %{ir} = -w -fsanitize=kcfi --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %stock-clang %{ir} | FileCheck %s
// RUN: clang -fclangir -fverify-intermediate-code %{ir} | FileCheck %s

// CIR text keeps the numbers, and its verifier checks their type.
// RUN: clang -fclangir -w -fsanitize=kcfi --target=x86_64-linux-gnu -emit-cir %s -o %t.cir
// RUN: clang -fclangir --target=x86_64-linux-gnu -S -emit-llvm %t.cir -o - | FileCheck %s
// RUN: sed 's/cir.kcfi_type = 27004076 : i32/cir.kcfi_type = 1 : i8/' %t.cir > %t.bad.cir
// RUN: not clang -fclangir --target=x86_64-linux-gnu -S %t.bad.cir -o - 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: {{.*}}cir.kcfi_type{{.*}} must be an i32

// Each compiler's calls reach the other's functions.
// DEFINE: %{flags} =
// DEFINE: %{mix} = \
// DEFINE:   %stock-clang -fsanitize=kcfi %{flags} -w -c -DCALLEE %s -o %t.o && \
// DEFINE:   clang -fclangir -fsanitize=kcfi %{flags} -w %s -x none %t.o -o %t && %t && not --crash %t wrong && \
// DEFINE:   clang -fclangir -fsanitize=kcfi %{flags} -w -c -DCALLEE %s -o %t.o && \
// DEFINE:   %stock-clang -fsanitize=kcfi %{flags} -w %s -x none %t.o -o %t && %t && not --crash %t wrong
// RUN: %{mix}
// REDEFINE: %{flags} = -O2 -fsanitize-cfi-icall-experimental-normalize-integers -fsanitize-cfi-icall-generalize-pointers
// RUN: %{mix}
// REDEFINE: %{flags} = -x c++ -fsanitize-kcfi-hash=FNV-1a
// RUN: %{mix}

void other(int);
long measure(const char *);
#ifdef __cplusplus
struct Class { int method(int); };
#endif

#ifdef CALLEE
void other(int x) {}
long measure(const char *text) { return *text; }
#ifdef __cplusplus
int Class::method(int x) { return x; }
#endif
#else
// CHECK: module asm ".weak __kcfi_typeid_other"
// CHECK-NEXT: module asm ".set __kcfi_typeid_other, 27004076
void (*volatile pointer)(int) = other;
long (*volatile measurer)(const char *) = measure;
void (*salted)(void) __attribute__((cfi_salt("x")));

// CHECK-LABEL: define {{.*}} @exempt(
// CHECK: call void %{{[^ ]+}}(i32 noundef 1){{$}}
__attribute__((no_sanitize("kcfi"))) void exempt(void) { pointer(1); }

// CHECK-LABEL: define {{.*}} @calls({{.*}} !kcfi_type
// CHECK: call void %{{.*}} [ "kcfi"(i32 27004076) ]
// CHECK: call void %{{.*}} [ "kcfi"(i32 1412443949) ]
// CHECK: call void @local(){{$}}
static void local(void) {}
void calls(void) {
  pointer(1);
  if (salted)
    salted();
  local();
}
// CHECK: define internal void @local() #{{[0-9]+}} {

int main(int count, char **arguments) {
  calls();
  if (count > 1)
    ((void (*)(float))pointer)(1);
#ifdef __cplusplus
  int (Class::*volatile member)(int) = &Class::method;
  (Class().*member)(1);
#endif
  return measurer("");
}
#endif
