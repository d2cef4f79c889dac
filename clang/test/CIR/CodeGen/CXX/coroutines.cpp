// The shape of a coroutine in CIR and in LLVM IR, and the size of its frame.
// DEFINE: %{cc} = -std=c++20 --target=x86_64-linux-gnu %s
// RUN: clang++ -fclangir %{cc} -emit-cir -o %t.cir && cir-opt %t.cir | FileCheck %s
// RUN: clang++ -fclangir %{cc} -S -emit-llvm -Xclang -disable-llvm-passes -o - | FileCheck %s --check-prefix=LLVM
// RUN: cir-opt -cir-cxxabi-lowering -cir-flatten-cfg %t.cir -o %t.flat.cir
// RUN: clang %t.flat.cir -S -emit-llvm -o - | FileCheck %s --check-prefix=SPLIT
// SPLIT: define internal fastcc void @_Z3runi.resume(

// RUN: %stock-clang++ %{cc} -O2 -S -emit-llvm -o - | FileCheck %s --check-prefix=SIZE
// RUN: clang++ -fclangir %{cc} -O2 -S -emit-llvm -o - | FileCheck %s --check-prefix=SIZE
// SIZE: call {{.*}} @_Znwm(i64 noundef 128)

#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object();
    std::suspend_always initial_suspend(), final_suspend() noexcept;
    void return_void(), unhandled_exception();
  };
};
struct Buffer {
  ~Buffer();
  char bytes[100];
};
void fill(Buffer &, int);

// The two buffers share their place in the frame.
Task run(int n) {
  {
    Buffer first;
    fill(first, n);
    co_await std::suspend_always();
  }
  Buffer second;
  fill(second, n);
  co_await std::suspend_always();
}

// CHECK-LABEL: cir.func {{.*}} @_Z3runi(
// CHECK:       %[[PROMISE:.*]] = cir.alloca {{.*}}"__promise"
// CHECK:       cir.coroutine %[[PROMISE]] : {{.*}} align(16) {
// CHECK:         cir.call_llvm_intrinsic "coro.begin"
// CHECK:         cir.await(init, ready : {
// CHECK:           cir.call @{{.*}}await_ready
// CHECK:         }, suspend : {
// CHECK:           cir.call @llvm.coro.await.suspend.void(
// CHECK:         cir.try {
// CHECK:           cir.await(user,
// CHECK:           cir.call @_ZN6BufferD1Ev(
// CHECK:         } catch all
// CHECK:           cir.call @{{.*}}unhandled_exception
// CHECK:         cir.await(final,
// CHECK:         } cleanup eh {
// CHECK-NEXT:      cir.coro.unwind
// CHECK:         cir.call @_ZdlPvm(

// LLVM-LABEL: define {{.*}} @_Z3runi(
// LLVM:      %[[ID:.*]] = call token @llvm.coro.id(i32 16, ptr %{{.*}}, ptr null, ptr null)
// LLVM:      %[[FRAME:.*]] = call ptr @llvm.coro.begin(token %[[ID]],
// LLVM:      %[[SAVE:.*]] = call token @llvm.coro.save(ptr null)
// LLVM-NEXT: call void @llvm.coro.await.suspend.void(ptr {{.*}}, ptr {{.*}}%[[FRAME]], ptr {{.*}}__await_suspend_wrapper__init)
// LLVM:      call i8 @llvm.coro.suspend(token %[[SAVE]], i1 false)
// LLVM:      call i8 @llvm.coro.suspend(token %{{.*}}, i1 true)
// LLVM:      call void @llvm.coro.end(ptr null, i1 true, token none)
// LLVM:      call void @llvm.coro.end(ptr null, i1 false, token none)
// LLVM:      attributes {{.*}} presplitcoroutine
