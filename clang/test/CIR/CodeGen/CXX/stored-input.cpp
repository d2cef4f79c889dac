// C++ is compiled from its stored AST, and from its CIR.
// RUN: clang++ -emit-ast %s -o %t.ast && clang++ -fclangir %t.ast -o %t && %t
// RUN: clang++ -fclangir -emit-cir %s -o - | cir-opt -o %t.cir
// RUN: clang++ -fclangir %t.cir -o %t && %t

struct Base {
  virtual int get() { return 0; }
};
int main() {
  Base base, *volatile pointer = &base;
  return pointer->get() + (dynamic_cast<void *>(pointer) != &base);
}
