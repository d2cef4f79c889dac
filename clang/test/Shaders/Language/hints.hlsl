// RUN: %dxc -T ps_6_0 %s | FileCheck %s
float4 main(float4 a : A, nointerpolation int n : N) : SV_Target {
  // CHECK: OpDecorate %[[PRODUCT:[0-9]+]] NoContraction
  // CHECK-NEXT: OpDecorate %[[SUM:[0-9]+]] NoContraction
  // CHECK-NOT: NoContraction
  // CHECK: %[[PRODUCT]] = OpFMul
  // CHECK: %[[SUM]] = OpFAdd
  precise float exact = a.x * a.y + a.z;
  // CHECK: OpVectorTimesScalar
  float4 sum = a * exact;
  // CHECK: OpSelectionMerge %{{[0-9]+}} DontFlatten
  [branch] if (n > 3)
    sum = sin(sum);
  // CHECK: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} DontUnroll
  [loop] for (int i = 0; i < 2; ++i)
    sum = cos(sum);
  // CHECK: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} Unroll
  [unroll] for (int j = 0; j < n; ++j)
    sum = exp(sum);
  // CHECK-NOT: OpLoopMerge
  // CHECK-COUNT-3: Log
  [unroll] for (int k = 0; k < 3; ++k)
    sum = log(sum);
  return sum;
}
