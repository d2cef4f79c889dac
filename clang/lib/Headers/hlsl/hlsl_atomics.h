//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `Interlocked` operations. They are macros, because a function would get a
// copy of the destination: HLSL has no references.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_ATOMICS_H
#define STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_ATOMICS_H

#define __HLSL_PICK(__a, __b, __c, __macro, ...) __macro
#define __HLSL_UPDATE(__op, __dest, __value)                                   \
  __scoped_atomic_##__op(__builtin_addressof(__dest), __value,                 \
                         __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define __HLSL_FETCH(__op, __dest, __value, __original)                        \
  (__original) = __HLSL_UPDATE(__op, __dest, __value)
/// The last argument, which receives the original value, is optional.
#define __HLSL_ATOMIC(__op, ...)                                               \
  ((void)(__HLSL_PICK(__VA_ARGS__, __HLSL_FETCH,                               \
                      __HLSL_UPDATE, )(__op, __VA_ARGS__)))

#define InterlockedAdd(...) __HLSL_ATOMIC(fetch_add, __VA_ARGS__)
#define InterlockedAnd(...) __HLSL_ATOMIC(fetch_and, __VA_ARGS__)
#define InterlockedExchange(...) __HLSL_ATOMIC(exchange_n, __VA_ARGS__)
#define InterlockedMax(...) __HLSL_ATOMIC(fetch_max, __VA_ARGS__)
#define InterlockedMin(...) __HLSL_ATOMIC(fetch_min, __VA_ARGS__)
#define InterlockedOr(...) __HLSL_ATOMIC(fetch_or, __VA_ARGS__)
#define InterlockedXor(...) __HLSL_ATOMIC(fetch_xor, __VA_ARGS__)

#define InterlockedCompareStore(__dest, __expected, __value)                   \
  ((void)__sync_val_compare_and_swap(__builtin_addressof(__dest), __expected,  \
                                     __value))
#define InterlockedCompareExchange(__dest, __expected, __value, __original)    \
  ((void)((__original) = __sync_val_compare_and_swap(                          \
              __builtin_addressof(__dest), __expected, __value)))

#endif // STRUT_CLANG_LIB_HEADERS_HLSL_HLSL_ATOMICS_H
