// The variants of constructors and destructors, their aliases and their comdats.
// RUN: %emit-cir | FileCheck %s --implicit-check-not=InlineC1

// CHECK: cir.func {{.*}}@_ZN5PlainC1Ev({{.*}}) alias(@_ZN5PlainC2Ev)
// CHECK: cir.func {{.*}}@_ZN5PlainD1Ev({{.*}}) alias(@_ZN5PlainD2Ev)
struct Plain {
  Plain();
  ~Plain();
};
Plain::Plain() {}
Plain::~Plain() {}

// Only the complete variant constructs a virtual base. The other takes a VTT.
// CHECK:     cir.func {{.*}}@_ZN6SharedC2Ev({{.*}}, %arg1: !cir.ptr<!cir.ptr<!void>>
// CHECK-NOT: cir.call
// CHECK:     cir.func {{.*}}@_ZN6SharedC1Ev(
// CHECK:     cir.call @_ZN5PlainC2Ev(
// CHECK:     cir.vtable.address_point(@_ZTV6Shared, address_point = <index = 0, offset = 3>)
struct Shared : virtual Plain {
  Shared();
};
Shared::Shared() {}

// An explicit instantiation keeps each family in one comdat.
// CHECK: cir.func {{.*}}comdat weak_odr {{.*}}@_ZN3BoxIiEC2Ev({{.*}}comdat_name = "_ZN3BoxIiEC5Ev"
// CHECK: cir.func {{.*}}weak_odr {{.*}}@_ZN3BoxIiEC1Ev({{.*}}) alias(@_ZN3BoxIiEC2Ev)
// CHECK: cir.func {{.*}}comdat weak_odr {{.*}}@_ZN3BoxIiED2Ev({{.*}}comdat_name = "_ZN3BoxIiED5Ev"
// CHECK: cir.func {{.*}}comdat weak_odr {{.*}}@_ZN3BoxIiED0Ev({{.*}}comdat_name = "_ZN3BoxIiED5Ev"
// CHECK: cir.call @_ZN3BoxIiED{{[12]}}Ev(
// CHECK: cir.call @_ZdlPvm(
template <class T> struct Box {
  Box() {}
  virtual ~Box() {}
};
template struct Box<int>;

// An inline constructor has just the base variant.
// CHECK: cir.call @_ZN6InlineC2Ev(
// CHECK: cir.func {{.*}}comdat linkonce_odr {{.*}}@_ZN6InlineC2Ev(
struct Inline {
  Inline() {}
};
Inline use() { return {}; }
