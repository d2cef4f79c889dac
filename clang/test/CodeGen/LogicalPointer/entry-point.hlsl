// RUN: clang -cc1 -triple spirv-unknown-vulkan1.3-pixel -finclude-default-header -fexperimental-logical-pointer -emit-llvm -disable-llvm-passes %s -o - | FileCheck %s

struct In { float4 colour : COLOR; };
struct Result { float4 colour : SV_Target; };

// CHECK-LABEL: define void @main()
// CHECK: %[[#]] = call elementtype(%struct.Result) ptr @llvm.structured.alloca.p0()
// CHECK: %[[#]] = call elementtype(%struct.In) ptr @llvm.structured.alloca.p0()
Result main(In input) {
  Result result = {input.colour};
  return result;
}
