// RUN: %dxc -T vs_6_0 %s | FileCheck %s
// RUN: %dxc -T vs_6_0 %s -Fo %t.vert && %dxc -T ps_6_0 -E show %s -Fo %t.frag
// RUN: run-shader -device=llvmpipe %t.vert %t.frag -instance-attribute=1=1,2,3,4 \
// RUN:   -instance-attribute=2=5,6,7,8 -instance-attribute=3=-9 | FileCheck %s --check-prefix=DRAWN
// DRAWN: target 0 (32,32): 2 5 -9 0.5

struct Placed { float4 position : POSITION; };
struct Instance { float2x4 rows; int index; };
struct Input : Placed { Instance instance : INSTANCE; };
struct Varyings {
  nointerpolation float2 picked : PICKED;
  struct { int index : INDEX; bool isOdd : ODD; } nested;
};

// A matrix has a location for each row.
// CHECK-DAG: OpDecorate %INSTANCE0 Location 1
// CHECK-DAG: %INSTANCE0 = OpVariable %_ptr_Input_mat2v4float Input
// CHECK-DAG: OpDecorate %INSTANCE2 Location 3
// CHECK-DAG: %INSTANCE2 = OpVariable %_ptr_Input_int Input
// CHECK-DAG: OpDecorate %PSIZE BuiltIn PointSize
// CHECK-DAG: OpDecorate %PICKED0 Location 0
// CHECK-DAG: OpDecorate %ODD0 Location 2
// CHECK-DAG: %SV_ClipDistance = OpVariable %_ptr_Output__arr_float_uint_3 Output
// CHECK-DAG: OpDecorate %SV_Position Invariant
void main(Input input, int id : SV_VertexID, precise out float4 position : SV_Position,
          [[vk::builtin("PointSize")]] out float size : PSIZE, out Varyings varyings,
          out float2 far : SV_ClipDistance1, out float near : SV_ClipDistance0) {
  position = input.position;
  size = near = far.x = far.y = 1 + id;
  varyings.picked = input.instance.rows._m01_m10;
  varyings.nested.index = input.instance.index;
  varyings.nested.isOdd = input.instance.index & 1;
}

float4 show(Varyings v) : SV_Target { return float4(v.picked, v.nested.index, v.nested.isOdd ? 0.5 : 0); }

// Only the chosen entry point has to make sense.
float4 other(float4 nameless) : SV_Nonsense { return nameless; }
