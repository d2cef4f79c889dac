// A tail call may permute arguments that are in memory, and its result needs no
// code after the call.
// RUN: clang -fclangir %s -o %t && %t
// RUN: clang -fclangir -O2 %s -o %t && %t
// RUN: clang -fclangir --target=aarch64-linux-gnu -static -fuse-ld=lld %s -o %t
// RUN: qemu-aarch64 %t

typedef struct { long a, b, c, d; } Big;
typedef struct { int x, y, z; } Point;

Big swap(int count, Big first, Big second) {
  if (!count)
    return first;
  __attribute__((musttail)) return swap(count - 1, second, first);
}

Point step(int count, Point p) {
  if (!count)
    return p;
  __attribute__((musttail)) return step(count - 1, (Point){p.y, p.z, p.x});
}

int main(void) {
  return swap(1000001, (Big){1, 2, 3, 4}, (Big){5, 6, 7, 8}).d != 8 ||
         step(1000000, (Point){1, 2, 3}).x != 2;
}
