// An inline function brings its thunks, even without its virtual table. The
// linker may take it in place of GCC's, whose group has them.
// RUN: clang++ -fclangir --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s
// CHECK: define linkonce_odr {{.*}} @_ZThn8_N4Both6secondEv(

struct First { virtual void first(); };
struct Second { virtual void second(); };
struct Both : First, Second {
  void first() override;
  void second() override {}
};
void call(Both &both) { both.Both::second(); }
