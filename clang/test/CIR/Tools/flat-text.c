// Flat text is not taken for deep, however often it uses its last alias.
// RUN: clang -fclangir -emit-cir %s -o %t.cir
// RUN: cir-opt %t.cir -o /dev/null
// RUN: clang -fclangir %t.cir -o %t && %t

struct a { int n; };
struct b { struct a a; };
struct c { struct b b; };
struct d { struct c c; int n; };
#define TEN(s) s s s s s s s s s s
void count(struct d *p) { TEN(TEN(TEN(p->n++; p->n--; p->n++; p->n--; p->n++;))) }

int main(void) {
  struct d d = {0};
  count(&d);
  return d.n != 1000;
}
