// What is not supported in C++ gets one error with a location, and no output.
// DEFINE: %{fails} = rm -f %t.o && not clang++ -fclangir -std=c++20 -c -o %t.o
// DEFINE: %{check} = %s 2> %t.txt && not test -e %t.o && FileCheck %s < %t.txt --implicit-check-not=error: --check-prefix

// RUN: %{fails} --target=x86_64-windows-msvc %{check}=MICROSOFT
// MICROSOFT: refused.cpp:1:1: error: Microsoft's C++ ABI is not supported with -fclangir
// RUN: %{fails} --target=armv7-apple-ios %{check}=APPLE
// APPLE: refused.cpp:1:1: error: the C++ ABI of this target is not supported
// RUN: %{fails} -x objective-c++ %{check}=OBJC
// OBJC: refused.cpp:1:1: error: Objective-C++ is not supported
// RUN: %{fails} -x cuda --cuda-host-only -nogpuinc -nogpulib %{check}=CUDA
// CUDA: refused.cpp:1:1: error: CUDA is not supported
// RUN: %{fails} -fsanitize=memory %{check}=SANITIZER
// SANITIZER: refused.cpp:1:1: error: '-fsanitize=memory' for C++ is not supported
// RUN: %{fails} -g -gsimple-template-names %{check}=NAMES
// NAMES: refused.cpp:1:1: error: '-gsimple-template-names' is not supported

// RUN: %{fails} -DFRAME %{check}=FRAME
#ifdef FRAME
// FRAME: refused.cpp:[[@LINE+1]]:24: error: the builtin '__builtin_coro_frame' is not supported
void *frame() { return __builtin_coro_frame(); }
#endif

int supported() { return 0; }

// RUN: %{fails} --target=arm64-apple-macos14 -DWRAPPER %{check}=WRAPPER
#ifdef WRAPPER
// WRAPPER: refused.cpp:[[@LINE+1]]:{{[0-9]+}}: error: 'thread_local' with external linkage on Apple's systems is not
thread_local int perThread;
#endif

// RUN: %{fails} --target=bpf -g -DRELOCATED %{check}=RELOCATED
#ifdef RELOCATED
struct Base { int first; };
// RELOCATED: refused.cpp:[[@LINE+1]]:{{[0-9]+}}: error: a relocated access to this member of a class is not
struct Derived : Base { int second; };
int get(Derived *d) { return *__builtin_preserve_access_index(&d->second); }
#endif
