//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `mul`, `transpose` and `determinant`, whose result types depend on the
// dimensions of their arguments.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_LINEAR_ALGEBRA_H
#define STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_LINEAR_ALGEBRA_H

/// Runs a statement for each __i below a count of at most 4. Unlike a loop, it
/// leaves constant indices at every optimisation level.
#define __HLSL_STEP(__step, __count, ...)                                      \
  if (__step < __count) {                                                      \
    const int __i = __step % __count;                                          \
    __VA_ARGS__;                                                               \
  }
#define __HLSL_REPEAT(...)                                                     \
  __HLSL_STEP(0, __VA_ARGS__)                                                  \
  __HLSL_STEP(1, __VA_ARGS__)                                                  \
  __HLSL_STEP(2, __VA_ARGS__) __HLSL_STEP(3, __VA_ARGS__)

namespace hlsl {
namespace __detail {

template <typename _A, typename _B> using product = number<common_type<_A, _B>>;
template <typename _S, typename _T>
using if_scalar = typename enable_if<__is_arithmetic(_S), _T>::type;

} // namespace __detail

template <typename _A, typename _B, typename _T = __detail::product<_A, _B>>
typename __detail::enable_if<__is_arithmetic(_A) || __is_arithmetic(_B),
                             _T>::type
mul(_A __a, _B __b) {
  return (_T)__a * (_T)__b;
}

template <typename _S, typename _T, int _R, int _C>
__detail::if_scalar<_S, matrix<_T, _R, _C>> mul(matrix<_T, _R, _C> __m,
                                                _S __s) {
  return __m * (_T)__s;
}

template <typename _S, typename _T, int _R, int _C>
__detail::if_scalar<_S, matrix<_T, _R, _C>> mul(_S __s,
                                                matrix<_T, _R, _C> __m) {
  return __m * (_T)__s;
}

template <typename _A, int _M, typename _B, int _N>
__detail::product<_A, _B> mul(vector<_A, _M> __a, vector<_B, _N> __b) {
  return hlsl::dot(__a, __b);
}

// Where the inner dimensions differ, the larger is cut to the smaller.

template <typename _A, int _R, int _C, typename _B, int _N,
          typename _T = __detail::product<_A, _B>>
vector<_T, _R> mul(matrix<_A, _R, _C> __m, vector<_B, _N> __v) {
  vector<_T, _R> __result = (_T)0;
  __HLSL_REPEAT(_R, __result[__i] = hlsl::dot(__m[__i], __v))
  return __result;
}

template <typename _A, int _N, typename _B, int _R, int _C,
          typename _T = __detail::product<_A, _B>>
vector<_T, _C> mul(vector<_A, _N> __v, matrix<_B, _R, _C> __m) {
  vector<_T, _C> __result = (_T)0;
  __HLSL_REPEAT((_N < _R ? _N : _R),
                __result += (_T)__v[__i] * (vector<_T, _C>)__m[__i])
  return __result;
}

template <typename _A, int _R, int _M, typename _B, int _N, int _C,
          typename _T = __detail::product<_A, _B>>
matrix<_T, _R, _C> mul(matrix<_A, _R, _M> __a, matrix<_B, _N, _C> __b) {
  matrix<_T, _R, _C> __result;
  __HLSL_REPEAT(_R, __result[__i] = hlsl::mul(__a[__i], __b))
  return __result;
}

template <typename _T, int _R, int _C>
matrix<_T, _C, _R> transpose(matrix<_T, _R, _C> __m) {
  matrix<_T, _C, _R> __result;
  __HLSL_REPEAT(_R, const int __row = __i;
                __HLSL_REPEAT(_C, __result[__i][__row] = __m[__row][__i]))
  return __result;
}

template <typename _T> _T determinant(matrix<_T, 1, 1> __m) {
  return __m[0][0];
}

template <typename _T> _T determinant(matrix<_T, 2, 2> __m) {
  return __m[0][0] * __m[1][1] - __m[0][1] * __m[1][0];
}

template <typename _T> _T determinant(matrix<_T, 3, 3> __m) {
  vector<_T, 3> __b = __m[1], __c = __m[2];
  return hlsl::dot(__m[0], __b.yzx * __c.zxy - __b.zxy * __c.yzx);
}

/// Pairs each 2x2 minor of the top rows with its complement in the bottom rows.
template <typename _T> _T determinant(matrix<_T, 4, 4> __m) {
  vector<_T, 4> __a = __m[0], __b = __m[1], __c = __m[2], __d = __m[3];
  return hlsl::dot(__a.xxx * __b.yzw - __a.yzw * __b.xxx,
                   __c.zwy * __d.wyz - __c.wyz * __d.zwy) +
         hlsl::dot(__c.xxx * __d.yzw - __c.yzw * __d.xxx,
                   __a.zwy * __b.wyz - __a.wyz * __b.zwy);
}

} // namespace hlsl

#undef __HLSL_REPEAT
#undef __HLSL_STEP

#endif // STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_LINEAR_ALGEBRA_H
