// What is not supported in C++ gets one error with a location, and no output.
// DEFINE: %{fails} = rm -f %t.o && not clang++ -fclangir -std=c++20 -c -o %t.o
// DEFINE: %{check} = %s 2> %t.txt && not test -e %t.o && FileCheck %s < %t.txt --implicit-check-not=error: --check-prefix

// RUN: %{fails} --target=x86_64-windows-msvc %{check}=MICROSOFT
// MICROSOFT: refused.cpp:1:1: error: Microsoft's C++ ABI is not supported with -fclangir
// RUN: %{fails} --target=arm64-apple-macos %{check}=APPLE
// APPLE: refused.cpp:1:1: error: the C++ ABI of this target is not supported
// RUN: %{fails} -x objective-c++ %{check}=OBJC
// OBJC: refused.cpp:1:1: error: Objective-C++ is not supported
// RUN: %{fails} -x cuda --cuda-host-only -nogpuinc -nogpulib %{check}=CUDA
// CUDA: refused.cpp:1:1: error: CUDA is not supported
// RUN: %{fails} -fsanitize=address %{check}=SANITIZER
// SANITIZER: refused.cpp:1:1: error: a sanitizer for C++ is not supported

// RUN: clang++ -fclangir -gline-tables-only -c %s -o %t.o
// RUN: %{fails} -g %{check}=DEBUG
// DEBUG: refused.cpp:1:1: error: debug information for C++, beyond line tables, is not supported

// RUN: echo 'export module shapes;' > %t.cppm
// RUN: rm -f %t.o && not clang++ -fclangir -std=c++20 -x c++ -c %t.cppm -o %t.o 2> %t.txt
// RUN: not test -e %t.o && FileCheck %s < %t.txt --implicit-check-not=error: --check-prefix=MODULE
// MODULE: .cppm:1:{{[0-9]+}}: error: a C++ module is not supported

// RUN: %{fails} -DWAITS %{check}=COROUTINE
#ifdef WAITS
#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object();
    std::suspend_never initial_suspend(), final_suspend() noexcept;
    void return_void(), unhandled_exception();
  };
};
// COROUTINE: refused.cpp:[[@LINE+1]]:6: error: a coroutine is not supported
Task run() { co_return; }
#endif

int supported() { return 0; }
