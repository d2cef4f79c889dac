// On AArch64 Linux, an ms_abi function reads the list that stock's caller gives it.
// DEFINE: %{target} = --target=aarch64-linux-gnu
// RUN: %{cir} %{target} -O2 -DCALLEE -c %s -o %t.o
// RUN: %stock-clang %{target} -static -fuse-ld=lld %s %t.o -o %t && qemu-aarch64 %t

// Microsoft's convention has no homogeneous aggregates among variadic arguments.
struct Two { float a, b; };
struct Three { double a, b, c; };
__attribute__((ms_abi)) double total(int, ...);

#ifdef CALLEE
double total(int first, ...) {
  __builtin_ms_va_list list;
  __builtin_ms_va_start(list, first);
  double sum = first + __builtin_va_arg(list, double);
  sum += __builtin_va_arg(list, struct Two).b;
  sum += __builtin_va_arg(list, struct Three).c;
  sum += __builtin_va_arg(list, int);
  __builtin_ms_va_end(list);
  return sum;
}
#else
int main(void) { return total(1, 2.0, (struct Two){0, 4}, (struct Three){0, 0, 8}, 16) != 31; }
#endif
