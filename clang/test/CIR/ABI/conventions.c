// Conventions that the random signatures do not reach are lowered as classic
// CodeGen lowers them.
// DEFINE: %{diff} = cir-abi-diff --all-attributes -w %s
// RUN: %{diff} --target=x86_64-linux-gnu,x86_64-pc-windows-msvc,i686-linux-gnu
// RUN: %{diff} --target=aarch64-linux-gnu,arm-linux-gnueabihf,arm-linux-gnueabi
// RUN: %{diff} --target=riscv64-linux-gnu,powerpc64le-linux-gnu,s390x-linux-gnu
// RUN: %{diff} --target=x86_64-linux-gnu -mavx
// RUN: %{diff} --target=i686-linux-gnu -mregparm=3
// RUN: %{diff} --target=i686-linux-gnu -freg-struct-return
// RUN: %{diff} --target=riscv64-linux-gnu -mabi=lp64
// RUN: %{diff} --target=s390x-linux-gnu -msoft-float
// These targets have calls, but no va_arg.
// RUN: %{diff} --target=mips-linux-gnu,mips64el-linux-gnuabi64,sparcv9-linux-gnu
// RUN: %{diff} --target=riscv32-linux-gnu,loongarch64-linux-gnu,powerpc-linux-gnu
// RUN: %{diff} --target=arm64-apple-macos,wasm32,powerpc64-linux-gnu

typedef struct { int x; } One;
typedef union { long x; } Only;
typedef struct { char c; double d; } Mixed;
typedef struct { float a, b[2]; } Floats;
typedef struct { long words[9]; } Big;
typedef struct { int : 32, : 32; double tail; } Offset;
typedef union __attribute__((transparent_union)) { int *p; long *q; } Pointer;
#if defined __mips__ || defined __loongarch__
// Here classic CodeGen puts signext on a struct, which is not valid IR.
typedef short Short;
#else
typedef union __attribute__((transparent_union)) { short s; unsigned short u; } Short;
#endif
enum __attribute__((packed)) Small { Zero };

#define BOTH(attribute, Result, name)                                          \
  attribute Result name##_peer(char, One, Only, Mixed, long long, Floats, Big, \
                               Offset, Pointer, Short, enum Small, Result);    \
  attribute Result name(char a, One b, Only c, Mixed d, long long e, Floats f, \
                        Big g, Offset h, Pointer i, Short j, enum Small k,     \
                        Result l) {                                            \
    return name##_peer(a, b, c, d, e, f, g, h, i, j, k, l);                    \
  }
#define ALL(attribute, name)                                                   \
  BOTH(attribute, Mixed, name##_mixed)                                         \
  BOTH(attribute, Floats, name##_floats)                                       \
  BOTH(attribute, Big, name##_big)                                             \
  BOTH(attribute, _Complex double, name##_complex)

ALL(, plain)
#ifdef __i386__
ALL(__attribute__((stdcall)), standard)
ALL(__attribute__((fastcall)), fast)
ALL(__attribute__((regparm(2))), registers)
#endif
#if defined __i386__ || defined __x86_64__
ALL(__attribute__((vectorcall)), vector)
ALL(__attribute__((regcall)), reg)
#endif
#ifdef __x86_64__
ALL(__attribute__((ms_abi)), microsoft)
ALL(__attribute__((sysv_abi)), system_v)
#endif
#ifdef __arm__
ALL(__attribute__((pcs("aapcs"))), base)
#endif

// On ARM and s390x, LLVM aligns this vector more strictly than C does.
typedef float Triple __attribute__((ext_vector_type(3)));
struct Triples { Triple items[2]; double tail; } triples = {.tail = 1};
struct Triples get_triples(void) { return triples; }

// RISC-V returns this as a packed struct.
struct __attribute__((packed)) Tight { char c; float f; } tight(struct Tight t) { return t; }

// On x86-64 such a call is variadic, unless it uses a YMM register.
typedef float Wide __attribute__((vector_size(32)));
void takes_anything();
void pass_vector(Wide v) { takes_anything(v); }
void pass_wrapped(Wide v) { takes_anything((struct { Wide v; }){v}); }

Big unprototyped();
Big old_style(c, f, m) char c; float f; Mixed m; { return unprototyped(c, f, m); }
