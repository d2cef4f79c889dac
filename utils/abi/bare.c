// All the C library that harness.c needs, for a target that has none here. The
// program runs as a Linux process, whatever system it was compiled for.

typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ intptr_t;

// The instruction, and the registers of the number, the result and the three
// arguments.
#if defined(__x86_64__)
#define SYSTEM_CALL CALL("syscall", "rax", "rax", "rdi", "rsi", "rdx")
#define CLOBBERS "rcx", "r11",
enum { READ = 0, WRITE = 1, EXIT = 60 };
#elif defined(__arm__)
#define SYSTEM_CALL CALL("svc 0", "r7", "r0", "r0", "r1", "r2")
enum { READ = 3, WRITE = 4, EXIT = 1 };
#elif defined(__mips__)
#define SYSTEM_CALL CALL("syscall", "$2", "$2", "$4", "$5", "$6")
#define CLOBBERS "$3", "$7",
#if _MIPS_SIM == _ABIO32
enum { READ = 4003, WRITE = 4004, EXIT = 4001 };
#elif _MIPS_SIM == _ABI64
enum { READ = 5000, WRITE = 5001, EXIT = 5058 };
#else
enum { READ = 6000, WRITE = 6001, EXIT = 6058 };
#endif
#else
#if defined(__aarch64__)
#define SYSTEM_CALL CALL("svc 0", "x8", "x0", "x0", "x1", "x2")
#elif defined(__loongarch__)
#define SYSTEM_CALL CALL("syscall 0", "$a7", "$a0", "$a0", "$a1", "$a2")
#elif defined(__riscv_abi_rve)
#define SYSTEM_CALL CALL("ecall", "t0", "a0", "a0", "a1", "a2")
#else
#define SYSTEM_CALL CALL("ecall", "a7", "a0", "a0", "a1", "a2")
#endif
enum { READ = 63, WRITE = 64, EXIT = 93 };
#endif
#ifndef CLOBBERS
#define CLOBBERS
#endif

#define CALL(instruction, inNumber, inResult, inA, inB, inC)                   \
  register intptr_t n __asm__(inNumber) = number, result __asm__(inResult),    \
                      x __asm__(inA) = a, y __asm__(inB) = b,                  \
                      z __asm__(inC) = c;                                      \
  __asm__ volatile(instruction                                                 \
                   : "=r"(result)                                              \
                   : "r"(n), "r"(x), "r"(y), "r"(z)                            \
                   : CLOBBERS "memory");                                       \
  return result

__attribute__((noinline)) static intptr_t
callKernel(intptr_t number, intptr_t a, intptr_t b, intptr_t c) {
  SYSTEM_CALL;
}

intptr_t read(int file, void *buffer, size_t size) {
  return callKernel(READ, file, (intptr_t)buffer, size);
}

intptr_t write(int file, const void *buffer, size_t size) {
  return callKernel(WRITE, file, (intptr_t)buffer, size);
}

int main(void);

#ifdef __x86_64__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
  callKernel(EXIT, main(), 0, 0);
}

void *memset(void *to, int byte, size_t size) {
  for (volatile char *p = to; size--;)
    *p++ = byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; ++i)
    ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  if ((const char *)to < (const char *)from)
    return memcpy(to, from, size);
  while (size--)
    ((volatile char *)to)[size] = ((const char *)from)[size];
  return to;
}

#ifdef __arm__
void __aeabi_memset(void *to, size_t size, int byte) { memset(to, byte, size); }
#define ALSO(name) __attribute__((alias(#name)))
void *__aeabi_memcpy(void *, const void *, size_t) ALSO(memcpy);
void *__aeabi_memcpy4(void *, const void *, size_t) ALSO(memcpy);
void *__aeabi_memcpy8(void *, const void *, size_t) ALSO(memcpy);
void *__aeabi_memmove(void *, const void *, size_t) ALSO(memmove);
void *__aeabi_memmove4(void *, const void *, size_t) ALSO(memmove);
void *__aeabi_memmove8(void *, const void *, size_t) ALSO(memmove);
#endif
