//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The choices in which the pass follows classic CodeGen or upstream ClangIR.
// None of them changes what is on the wire for a real target.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_STYLE_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_STYLE_H

namespace cir::callconv {

struct Style {
  /// Reads a classification as Clang means it: `extend` may coerce a record,
  /// `expand` goes down to scalars, and types that are one in LLVM need no
  /// coercion.
  bool readsAsClang = true;
  /// Flattens a struct of one member too.
  bool flattensSingle = true;
  /// Uses a value's own memory for its pieces and for `byval`, and shares the
  /// frame among the copies. Otherwise each has a slot.
  bool worksInPlace = true;
  /// Moves a record between memory and its slot with `cir.copy`, and reads the
  /// pieces of a local one where it is.
  bool copiesRecords = false;
  /// Gives each access its alignment, even where that is the type's.
  bool statesAlignment = true;
  /// Builds a result in its destination only if that is aligned, and hidden
  /// from the callee.
  bool checksDestination = true;
  /// An indirect value that is not `byval` is an object of C++, whose address
  /// matters. A load and a store only say which object it is.
  bool referenceIsObject = false;
  /// Refuses to copy such an object, where it cannot stay at its address.
  bool refusesCopies = false;
  /// Has the address spaces of a GPU: slots are in that of the layout, and a
  /// pointer is converted to that of the wire, not reinterpreted.
  bool hasAddressSpaces = false;
  /// Says of an indirect argument that it is defined, and how much of it.
  bool describesIndirect = false;
  /// Says that an extended argument is defined, and that a variadic function
  /// may reach memory through its arguments.
  bool describesScalars = false;
  /// Rewrites calls before parameters, which decides the order of the slots.
  bool rewritesCallsFirst = false;

  /// Classic CodeGen's attributes, and no more copies than it makes.
  static constexpr Style classic() { return {}; }

  /// Upstream's ops: those of today if \p isCurrent, or else the ones that
  /// Strut first had. A made-up convention takes every destination on trust.
  static constexpr Style upstream(bool isRealTarget, bool isCurrent) {
    Style style;
    style.readsAsClang = style.worksInPlace = style.statesAlignment = false;
    style.describesIndirect = style.rewritesCallsFirst = true;
    style.checksDestination = style.flattensSingle = isRealTarget;
    style.referenceIsObject = isRealTarget;
    style.copiesRecords = style.describesScalars = isCurrent;
    style.hasAddressSpaces = isCurrent;
    return style;
  }

  static constexpr Style gpu() {
    Style style = upstream(/*isRealTarget=*/true, /*isCurrent=*/true);
    style.refusesCopies = true;
    return style;
  }
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_STYLE_H
