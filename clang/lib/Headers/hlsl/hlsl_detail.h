//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the type that an intrinsic computes in.
//
// The arguments of an intrinsic are brought to a common type as the operands of
// `+` are. A *class* then maps that type's element to one that the intrinsic
// has, or to nothing, which takes the intrinsic out of overload resolution.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_DETAIL_H
#define STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_DETAIL_H

namespace hlsl {
namespace __detail {

template <bool, typename _T = void> struct enable_if {};
template <typename _T> struct enable_if<true, _T> {
  using type = _T;
};

/// Keeps a parameter from being deduced.
template <typename _T> using same = typename enable_if<true, _T>::type;

template <typename _T, bool = __is_arithmetic(_T) || __is_enum(_T)>
struct shape {};
template <typename _T> struct shape<_T, true> {
  using element = _T;
  template <typename _E> using with = _E;
};
template <typename _T, int _N> struct shape<vector<_T, _N>, false> {
  using element = _T;
  template <typename _E> using with = vector<_E, _N>;
};

template <typename _T> using element = typename shape<_T>::element;
/// A scalar or vector like _T, of elements _E.
template <typename _T, typename _E>
using with = typename shape<_T>::template with<_E>;

template <typename _A, typename _B, typename = void> struct common {};
template <typename _A> struct common<_A, _A> {
  using type = _A;
};
template <typename _A> _A value_of();
template <typename _A, typename _B>
struct common<
    _A, _B,
    typename enable_if<!__is_same(_A, _B) &&
                       sizeof(element<_A>) + sizeof(element<_B>) != 0>::type> {
  using type = decltype(value_of<_A>() + value_of<_B>());
};
template <typename _A, typename _B>
using common_type = typename common<_A, _B>::type;

template <typename _E, bool = __is_enum(_E)> struct classes {
  using any = _E;
  using number = _E;
  using integer = _E;
  using real = float;
  using wide = float;
};
template <typename _E> struct classes<_E, true> : classes<int> {};
template <> struct classes<bool> {
  using any = bool;
  using number = int;
  using integer = int;
  using real = float;
  using wide = float;
};
template <> struct classes<half> {
  using any = half;
  using number = half;
  using real = half;
  using wide = half;
};
template <> struct classes<float> {
  using any = float;
  using number = float;
  using real = float;
  using wide = float;
};
template <> struct classes<double> {
  using any = double;
  using number = double;
  using real = float;
  using wide = double;
};

template <typename _T> using any = with<_T, typename classes<element<_T>>::any>;
template <typename _T>
using number = with<_T, typename classes<element<_T>>::number>;
template <typename _T>
using integer = with<_T, typename classes<element<_T>>::integer>;
template <typename _T>
using real = with<_T, typename classes<element<_T>>::real>;
template <typename _T>
using wide = with<_T, typename classes<element<_T>>::wide>;
/// The classes of the bit casts keep the type, and ask for its size.
template <typename _T, int _Size>
using sized =
    typename enable_if<sizeof(element<number<_T>>) == _Size, number<_T>>::type;
template <typename _T> using bits16 = sized<_T, 2>;
template <typename _T> using bits32 = sized<_T, 4>;

// The builtins behind these take only some of the types.

template <typename _T> _T dot(_T __x, _T __y) { return __x * __y; }
template <typename _T, int _N> _T dot(vector<_T, _N> __x, vector<_T, _N> __y) {
  return __builtin_hlsl_dot(__x, __y);
}
template <int _N> double dot(vector<double, _N> __x, vector<double, _N> __y) {
  double __sum = __x[0] * __y[0];
  [unroll] for (int __i = 1; __i < _N; ++__i) __sum += __x[__i] * __y[__i];
  return __sum;
}

template <typename _T>
typename enable_if<__is_unsigned(element<_T>), _T>::type abs(_T __x) {
  return __x;
}
template <typename _T>
typename enable_if<!__is_unsigned(element<_T>), _T>::type abs(_T __x) {
  return __builtin_elementwise_abs(__x);
}

// Called directly, these builtins would get a scalar promoted to double.
template <typename _T>
__attribute__((clang_builtin_alias(__builtin_hlsl_elementwise_isinf)))
with<_T, bool>
    isinf(_T);
template <typename _T>
__attribute__((clang_builtin_alias(__builtin_hlsl_elementwise_isnan)))
with<_T, bool>
    isnan(_T);

template <typename _T>
__attribute__((clang_builtin_alias(__builtin_hlsl_step))) _T step(_T, _T);

/// In a template, Clang rejects a vector constructor that is not dependent.
template <typename _T> vector<_T, 4> four(_T __x, _T __y, _T __z, _T __w) {
  return vector<_T, 4>(__x, __y, __z, __w);
}

/// Returns the low or the high word of each double.
template <int _Half> uint word(double __x) {
  return __builtin_bit_cast(uint2, __x)[_Half];
}
template <int _Half, int _N> vector<uint, _N> word(vector<double, _N> __x) {
  vector<uint, _N> __words = 0;
  [unroll] for (int __i = 0; __i < _N; ++__i) __words[__i] =
      word<_Half>(__x[__i]);
  return __words;
}

} // namespace __detail

/// With one condition, \p __x and \p __y may be of any type, such as a struct.
template <typename _T> _T select(bool __c, _T __x, _T __y) {
  return __builtin_hlsl_select(__c, __x, __y);
}

template <typename _C, typename _A, typename _B,
          typename _T = __detail::common_type<_A, _B>>
typename __detail::enable_if<__is_arithmetic(_C) && !__is_same(_A, _B),
                             _T>::type
select(_C __c, _A __x, _B __y) {
  return __builtin_hlsl_select((bool)__c, (_T)__x, (_T)__y);
}

template <
    typename _C, int _N, typename _A, typename _B,
    typename _T = vector<__detail::element<__detail::common_type<_A, _B>>, _N>>
_T select(vector<_C, _N> __c, _A __x, _B __y) {
  return __builtin_hlsl_select((vector<bool, _N>)__c, (_T)__x, (_T)__y);
}
} // namespace hlsl

#endif // STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_DETAIL_H
