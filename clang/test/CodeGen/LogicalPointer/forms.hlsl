// RUN: clang -cc1 -triple spirv-unknown-vulkan1.3-library -finclude-default-header -fexperimental-logical-pointer -emit-llvm -disable-llvm-passes %s -o - | FileCheck %s -DSIZE=i64 -DCB=12 --implicit-check-not=getelementptr --implicit-check-not=" = alloca"
// RUN: clang -cc1 -triple dxil-pc-shadermodel6.3-library -finclude-default-header -fexperimental-emit-sgep -emit-llvm -disable-llvm-passes %s -o - | FileCheck %s -DSIZE=i32 -DCB=2 --implicit-check-not=getelementptr --implicit-check-not=" = alloca"
// RUN: clang-dxc -T lib_6_3 -fexperimental-logical-pointer -fno-discard-value-names -fcgl -Od %s | FileCheck %s -DSIZE=i32 -DCB=2

struct Pair {
  int first;
  float4 second;
  int get() { return first; }
};
static uint Table[3];
cbuffer Constants { Pair Fixed; uint Steps[2]; };

// CHECK-LABEL: define {{.*}}subscript
// CHECK: %tile = call elementtype([4 x float]) ptr @llvm.structured.alloca.p0(){{$}}
// CHECK: %[[#]] = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x float]) %tile, [[SIZE]] 2)
// CHECK: %[[#]] = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x float]) %tile, [[SIZE]] 0)
export float subscript() {
  float tile[4];
  tile[2] = 1;
  return tile[0];
}

// CHECK-LABEL: define {{.*}}member
// CHECK: %pairs = call elementtype([2 x %struct.Pair]) ptr @llvm.structured.alloca.p0(){{$}}
// CHECK: %[[#ELEMENT:]] = {{.*}}(ptr elementtype([2 x %struct.Pair]) %pairs, [[SIZE]] %{{.*}})
// CHECK-NEXT: (ptr elementtype(%struct.Pair) %[[#ELEMENT]], [[SIZE]] 0)
// CHECK: call {{.*}}Pair3get{{.*}}(ptr {{.*}} %one)
// CHECK-LABEL: define {{.*}}Pair3get
// CHECK: (ptr elementtype(%struct.Pair) %this1, [[SIZE]] 0)
export int member(uint i) {
  Pair pairs[2], one;
  pairs[i].first = 1;
  return one.get();
}

// CHECK-LABEL: define {{.*}}globals
// CHECK: elementtype([3 x i32]) @_ZL5Table, [[SIZE]] 0)
// CHECK: @llvm.structured.gep.p[[CB]](ptr addrspace([[CB]]) elementtype(%Pair) @Fixed, i32 0)
// CHECK: @llvm.structured.gep.p[[CB]](ptr addrspace([[CB]]) elementtype(%Pair) @Fixed, i32 2)
// CHECK: @llvm.structured.gep.p[[CB]](ptr addrspace([[CB]]) elementtype([2 x <{ i32, target("{{.*}}.Padding", 12) }>]) @Steps, [[SIZE]] 1, i32 0)
export float globals() { return Table[0] + Fixed.first + Fixed.second.y + Steps[1]; }

// CHECK-LABEL: define {{.*}}byValue
// CHECK: %i.addr = call elementtype(i32) ptr @llvm.structured.alloca.p0(){{$}}
// CHECK: (ptr elementtype([2 x i32]) %values, [[SIZE]] %
export int byValue(int values[2], uint i) { return values[i]; }

// CHECK-LABEL: define {{.*}}copy
// CHECK: %[[#FROM:]] = {{.*}} elementtype(%Pair) @Fixed, i32 2)
// CHECK-NEXT: %[[#TO:]] = {{.*}}(ptr elementtype(%struct.Pair) %agg-temp, i32 1)
// CHECK-NEXT: %cbuf.load[[#]] = load <4 x float>, ptr addrspace([[CB]]) %[[#FROM]], align 4
// CHECK-NEXT: store <4 x float> %cbuf.load[[#]], ptr %[[#TO]], align 4
// CHECK: elementtype([4 x <{ i32, target("{{.*}}.Padding", 12) }>]) @_ZL5Loose, [[SIZE]] 2, i32 0)
const uint Loose[4];
export uint copy() { return ((Pair)Fixed).first + Loose[2]; }
