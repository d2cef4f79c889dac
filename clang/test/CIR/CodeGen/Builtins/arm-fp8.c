// An `__mfp8` is a vector of one byte, except as the lane of a longer vector.

// DEFINE: %{target} = --target=aarch64-linux-gnu
// RUN: clang -fclangir -fverify-intermediate-code %{target} -g -O1 -S -emit-llvm \
// RUN:   %s -o - | FileCheck %s
// RUN: cir-abi-diff --promises %s -O2 %{target}

typedef __attribute__((neon_vector_type(8))) __mfp8 Vector;

// CHECK: define {{.*}} <1 x i8> @get(<8 x i8> %{{[^,]*}}, i32
// CHECK: extractelement <8 x i8>
__mfp8 get(Vector v, int i) { return v[i]; }

// CHECK: define {{.*}} <8 x i8> @set(
// CHECK: insertelement <8 x i8>
Vector set(Vector v, int i, __mfp8 x) {
  v[i] = x;
  return v;
}

// CHECK: !DIBasicType(name: "__mfp8", size: 8, encoding: DW_ATE_unsigned_char)
