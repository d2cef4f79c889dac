// Virtual tables, VTTs, thunks and type information. The names and numbers are
// the Itanium ABI's.
// RUN: %emit-cir | sed -e 's/#cir.global_view//g' -e 's/ : !cir.ptr<!u8i>//g' > %t.cir
// RUN: FileCheck %s --check-prefix=TABLES < %t.cir
// RUN: FileCheck %s --check-prefix=THUNKS < %t.cir
// RUN: FileCheck %s --check-prefix=INFO < %t.cir
// RUN: %emit-cir -fno-rtti | FileCheck %s --check-prefix=NO-INFO --implicit-check-not=_ZTI

struct Left {
  virtual void pure() = 0;
  virtual void gone() = delete;
  virtual void key();
};
void Left::key() {}

struct Right {
  virtual void run();
  virtual Right *self();
  virtual void log(int, ...);
};
struct Both : Left, Right {
  void run() override;
  Both *self() override;
  void log(int, ...) override;
};
void Both::run() {}
Both *Both::self() { return this; }
void Both::log(int, ...) {}

struct Top {
  virtual void top();
  int t;
};
struct Middle : virtual Top {};
struct Bottom : Middle {
  void top() override;
};
void Bottom::top() {}

// TABLES:      constant external {{.*}}@_ZTV4Left =
// TABLES-SAME: [#cir.ptr<null>, <@_ZTI4Left>, <@__cxa_pure_virtual>, <@__cxa_deleted_virtual>, <@_ZN4Left3keyEv>]
// TABLES:      @_ZTV4Both =
// TABLES-SAME: [#cir.ptr<-8 : i64>, <@_ZTI4Both>, <@_ZThn8_N4Both3runEv>, <@_ZTchn8_h8_N4Both4selfEv>, <@_ZThn8_N4Both3logEiz>]
// TABLES:      @_ZTV6Bottom =
// TABLES-SAME: [#cir.ptr<8 : i64>, #cir.ptr<null>, <@_ZTI6Bottom>, <@_ZN6Bottom3topEv>]
// TABLES-SAME: [#cir.ptr<-8 : i64>, #cir.ptr<-8 : i64>, <@_ZTI6Bottom>, <@_ZTv0_n24_N6Bottom3topEv>]
// TABLES:      @_ZTT6Bottom =
// TABLES-SAME: <@_ZTV6Bottom, [0 : i32, 3 : i32]>, <@_ZTC6Bottom0_6Middle, [0 : i32, 3 : i32]>,
// TABLES-SAME: <@_ZTC6Bottom0_6Middle, [1 : i32, 3 : i32]>, <@_ZTV6Bottom, [1 : i32, 3 : i32]>]
// TABLES:      @_ZTC6Bottom0_6Middle = {{.*}}<@_ZTI6Middle>, <@_ZN3Top3topEv>]

// THUNKS-LABEL: cir.func {{.*}}@_ZThn8_N4Both3runEv(
// THUNKS:       %[[BYTES:.*]] = cir.const #cir.int<-8>
// THUNKS-NEXT:  cir.ptr_stride %{{.*}}, %[[BYTES]]
// THUNKS:       cir.call @_ZN4Both3runEv(

// A covariant result is adjusted unless it is null.
// THUNKS-LABEL: cir.func {{.*}}@_ZTchn8_h8_N4Both4selfEv(
// THUNKS:       %[[RESULT:.*]] = cir.call @_ZN4Both4selfEv(
// THUNKS-NEXT:  %[[IS_SET:.*]] = cir.cast ptr_to_bool %[[RESULT]]
// THUNKS-NEXT:  cir.ternary(%[[IS_SET]], true {
// THUNKS:       cir.const #cir.int<8>

// THUNKS-LABEL: cir.func {{.*}}@_ZThn8_N4Both3logEiz(
// THUNKS:       cir.call @_ZN4Both3logEiz(%{{.*}}, %arg1) musttail

// THUNKS-LABEL: cir.func {{.*}}@_ZTv0_n24_N6Bottom3topEv(
// THUNKS:       %[[BYTES:.*]] = cir.vtable.get_offset %{{.*}}[-3]
// THUNKS-NEXT:  cir.ptr_stride %{{.*}}, %[[BYTES]]

// A class's key function says where its type information is defined.
// INFO-DAG: constant external {{.*}}@_ZTI4Left = {{.*}}117__class_type_infoE, offset = 16>, <@_ZTS4Left>}
// INFO-DAG: constant external {{.*}}@_ZTS4Left = #cir.const_array<"4Left"
// INFO-DAG: "private" constant external @_ZTI5Right {{(\{|loc)}}
// INFO-DAG: @_ZTI4Both = {{.*}}__vmi_class_type_infoE{{.*}}<@_ZTI4Left>, #cir.int<2> : !s64i, <@_ZTI5Right>, #cir.int<2050>
// INFO-DAG: @_ZTI6Bottom = {{.*}}__si_class_type_infoE{{.*}}<@_ZTS6Bottom>, <@_ZTI6Middle>}
// INFO-DAG: linkonce_odr comdat {{.*}}@_ZTI6Middle = {{.*}}<@_ZTI3Top>, #cir.int<-6141>

// NO-INFO: @_ZTV4Left = {{[^@]*}}@__cxa_pure_virtual
