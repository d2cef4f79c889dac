// Where the C++ ABIs of Apple and WebAssembly differ from the generic one.
// RUN: %{same} --target=arm64-apple-macos14,x86_64-apple-macos14,wasm32-wasip1,aarch64-w64-windows-gnu
// RUN: %{same} --target=mips-linux-gnu,loongarch64-linux-gnu,riscv32-none-elf
// RUN: %{ir} --target=arm64-apple-macos14 | FileCheck %s --check-prefix=ARM64
// RUN: %{ir} --target=x86_64-apple-macos14 | FileCheck %s --check-prefix=X86
// RUN: %{ir} --target=wasm32-wasip1 | FileCheck %s --check-prefix=WASM

struct Object {
  Object();
  virtual ~Object();
  virtual int get();
  int plain();
};
// ARM64-DAG: define {{.*}}ptr @_ZN6ObjectD2Ev(ptr {{.*}}returned
// WASM-DAG:  define {{.*}}ptr @_ZN6ObjectD2Ev(ptr {{.*}}returned
// X86-DAG:   define void @_ZN6ObjectD2Ev(
Object::Object() {}
Object::~Object() {}

// The top bit of the name's address marks a type that is compared by its name.
// ARM64-DAG: @_ZTI6Object = constant {{.*}}, ptr @_ZTS6Object }
// ARM64-DAG: @_ZTI3BoxIiE = linkonce_odr hidden constant {{.*}}@_ZTS3BoxIiE{{.*}} -9223372036854775808)
// ARM64-DAG: @_ZTI3BoxIcE = weak_odr constant {{.*}}@_ZTS3BoxIcE{{.*}} -9223372036854775808)
// X86-DAG:   @_ZTI3BoxIiE = linkonce_odr constant {{.*}}, ptr @_ZTS3BoxIiE,
template <class T> struct Box : Object { int get() override { return sizeof(T); } };
template struct Box<char>;
Object *make() { return new Box<int>; }

// ARM64-DAG: @_ZGVZ5localvE4once = internal global i64 0
// WASM-DAG:  @_ZGVZ5localvE4once = internal global i{{8|32}} 0
// X86-DAG:   call {{.*}}@__cxa_atexit(ptr {{.*}}@_ZN6ObjectD1Ev
// WASM-DAG:  call {{.*}}@__cxa_atexit(ptr {{.*}}@__cxx_global_array_dtor
void local() { static Object once; }
inline Object shared;
inline const Object &extend() { static const Object &kept = Object(); return kept; }
const Object *useExtended() { return &extend(); }
Object *useShared() { return &shared; }

// ARM64-DAG: call {{.*}}@_tlv_atexit(
// X86-DAG:   call {{.*}}@_tlv_atexit(
void perThread() { thread_local Object once; }

Object *three() { return new Object[3]; }
void drop(Object *objects) { delete[] objects; }
int (Object::*methods[])() = {&Object::get, &Object::plain};
int call(Object *object, int (Object::*method)()) { return (object->*method)(); }

// Arm's cookie has the size of an element, and then their number.
// RUN: %{ir} -O1 --target=arm64-apple-macos14 | FileCheck %s --check-prefix=COOKIE
// COOKIE-LABEL: define {{.*}} @_Z5threev(
// COOKIE:       @_Znam(i64 noundef 40)
// COOKIE-NEXT:  store i64 8,
// COOKIE:       store i64 3,
