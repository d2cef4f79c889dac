// Throwing, catching and exception specifications.
// RUN: %emit-cir -std=c++14 | FileCheck %s

struct Error {
  Error();
  Error(const Error &);
  ~Error();
};

extern "C" {
void work();

// CHECK-LABEL: cir.func {{.*}}@throws(
// CHECK-NEXT: %[[OBJECT:.*]] = cir.alloc.exception 1 -> !cir.ptr<!rec_Error>
// CHECK-NEXT: cir.cleanup.scope {
// CHECK-NEXT: cir.call @_ZN5ErrorC1Ev(%[[OBJECT]])
// CHECK:      } cleanup eh {
// CHECK-NEXT: cir.free.exception %[[OBJECT]]
// CHECK:      cir.throw %[[OBJECT]] : !cir.ptr<!rec_Error>, @_ZTI5Error, @_ZN5ErrorD1Ev
// CHECK-NEXT: cir.unreachable
void throws() { throw Error(); }

// CHECK-LABEL: cir.func {{.*}}@rethrows(
// CHECK-NEXT: cir.throw loc
void rethrows() { throw; }

// CHECK-LABEL: cir.func {{.*}}@catches(
// CHECK-SAME: personality(@__gxx_personality_v0)
// CHECK:      cir.try {
// CHECK-NEXT: cir.call @work()
// CHECK:      } catch [type #cir.global_view<@_ZTIi> : !cir.ptr<!u8i>] (%[[TOKEN:.*]]: !cir.eh_token
// CHECK:      cir.begin_catch %[[TOKEN]]
// CHECK:      cir.end_catch nothrow
// A parameter is copied before the handler begins, and the copy may not throw.
// CHECK:      } catch [type #cir.global_view<@_ZTI5Error> : !cir.ptr<!u8i>] (%[[TOKEN:.*]]: !cir.eh_token
// CHECK:      cir.eh.object %[[TOKEN]]
// CHECK:      cir.try {
// CHECK-NEXT: cir.call @_ZN5ErrorC1ERKS_(%[[COPY:[0-9]+]],
// CHECK:      cir.eh.terminate
// CHECK:      cir.begin_catch %[[TOKEN]]
// CHECK:      cir.call @_ZN5ErrorD1Ev(%[[COPY]])
// CHECK:      cir.end_catch
// CHECK:      } catch all (
// CHECK:      cir.begin_catch
// CHECK:      cir.end_catch loc
void catches() {
  try {
    work();
  } catch (int) {
  } catch (Error copy) {
  } catch (...) {
  }
}

// CHECK-LABEL: cir.func {{.*}}@quiet(
// CHECK-SAME: nothrow, terminate = @__clang_call_terminate
// CHECK:      } catch all (%[[TOKEN:.*]]: !cir.eh_token
// CHECK-NEXT: cir.eh.terminate %[[TOKEN]]
void quiet() noexcept { work(); }

// CHECK-LABEL: cir.func {{.*}}@listed(
// CHECK:      } filter [#cir.global_view<@_ZTIi> : !cir.ptr<!u8i>] (%[[TOKEN:.*]]: !cir.eh_token
// CHECK-NEXT: cir.eh.unexpected %[[TOKEN]]
void listed() throw(int) { work(); }
}
