// Every kind of type, variable and scope has the entry that stock Clang gives it,
// also after a trip through CIR's text.

// DEFINE: %{flags} =
// DEFINE: %{cc} = -std=gnu23 -w -c %s -g %{flags}
// DEFINE: %{entries} = %python %S/Inputs/entries.py %t.o
// DEFINE: %{compare} = %stock-clang %{cc} -o %t.o && %{entries} > %t.expected \
// DEFINE:   && clang -fclangir -fverify-intermediate-code %{cc} -o %t.o \
// DEFINE:   && llvm-dwarfdump --verify --quiet %t.o \
// DEFINE:   && %{entries} | diff -u %t.expected -
// RUN: %{compare}
// RUN: clang -fclangir %{cc} -emit-cir -o %t.cir
// RUN: clang -c %t.cir -o %t.o
// RUN: %{entries} | diff -u %t.expected -
// REDEFINE: %{flags} = -gdwarf-4 -gno-column-info -fdebug-prefix-map=%S=/source
// RUN: %{compare}
// REDEFINE: %{flags} = -fno-eliminate-unused-debug-types -fdebug-compilation-dir=/build
// RUN: %{compare}

typedef int Lanes __attribute__((vector_size(16)));
typedef float Triple __attribute__((ext_vector_type(3)));
typedef int Aligned __attribute__((aligned(16)));
typedef const int Constant;
typedef long Hidden __attribute__((nodebug));

enum Unused { Negative = -1, Zero };
enum Small : unsigned char { Most = 255 };
enum OnlyItsConstant { Three = 3 };
enum Large { Huge = 1UL << 63 };
enum Opaque;
struct Incomplete;
struct OnlyCastTo {
  int z;
};
struct __attribute__((aligned(32))) Record {
  struct Record *next;
  const volatile int low : 3;
  int : 0;
  int : 2;
  unsigned high : 2;
  union {
    int x;
    float y;
  };
  _Alignas(8) char c;
  Aligned aligned;
  struct Inner {
    int k;
  } inner;
  enum { Nested } nested;
  int rest[];
};
struct __attribute__((packed)) Packed {
  char c;
  long bits : 40;
  int tagged __attribute__((btf_decl_tag("field")));
};

struct Record record;
struct Packed packed;
struct Incomplete *incomplete;
enum Opaque *opaque;
enum Small small;
enum Large large;
Lanes lanes;
Triple triple;
Aligned aligned;
Hidden hidden;
const Constant twiceConstant;
_Complex float complexFloat;
_Complex int complexInt;
_Atomic int atomic;
_BitInt(17) narrow;
unsigned _BitInt(70) wide;
__int128 octa;
_Float16 half;
long double extended;
typeof(nullptr) null;
int matrix[2][3], empty[0], tentative[], (*unbounded)[];
void (*variadic)(int, ...);
void (*__attribute__((preserve_most)) preserving)(void);
char *restrict restricted;
int __attribute__((btf_type_tag("user"))) *user;
_Thread_local long perThread;
_Alignas(64) int cacheLine;
int renamed __asm__("other");
int secret __attribute__((nodebug));
static bool flag;
extern int elsewhere;

int use(int, const char *);

int locals(int n, int parameter[n], struct Record byValue, int) {
  static int counter;
  struct Local {
    int l;
  } local;
  typedef int Number;
  Number sum = n + Three;
  int grid[n][2][n];
  int unseen __attribute__((nodebug));
  for (int i = 0; i < n; i++) {
    if (i && flag)
      continue;
    int j = i;
    static int inner;
    use(j, "text");
  }
  if (n)
    goto out;
  sum += ((struct OnlyCastTo *)parameter)->z;
out:
  return sum + ({
           int last = elsewhere;
           last;
         });
}

_Noreturn void stop(void) {
  for (;;)
    use(0, __func__);
}

__attribute__((nodebug)) int undescribed(void) {
  static int alsoUndescribed;
  return alsoUndescribed;
}

#line 7 "generated.y"
static int fromAnotherFile(int x) { return x; }
int (*keep)(int) = fromAnotherFile;
