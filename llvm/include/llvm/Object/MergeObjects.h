//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Joins relocatable ELF objects into one, as `ld -r` does.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_OBJECT_MERGEOBJECTS_H
#define STRUT_LLVM_OBJECT_MERGEOBJECTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm::object {

/// Writes one object with all that is in \p Objects, which LLVM made from the
/// parts of one file. They must be 64-bit and little-endian, with addends in
/// their relocations. Nothing is written if there is an error.
///
/// A global symbol whose name ends in \p LocalSuffix is the way by which the
/// others reach a local symbol of one part. It is local in the result.
///
/// With \p KeepsApart, sections of code or data are not joined even if they
/// have one name, so that the linker can discard each.
Error mergeELFObjects(ArrayRef<StringRef> Objects, StringRef LocalSuffix,
                      raw_ostream &OS, bool KeepsApart = false);

} // namespace llvm::object

#endif // STRUT_LLVM_OBJECT_MERGEOBJECTS_H
