//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Follows MLIR's printing of aliases, so that each record is spelt out once.
//
// To print a module, MLIR first visits its types: it asks for a type's alias,
// and at once calls the type's printer, only to see what that mentions. Then it
// defines the aliases, each after those that it saw mentioned, and prints in
// full any type whose alias is still to come. In a cycle of records that would
// be the whole cycle, for each of them.
//
// A type's printer is not told which of these calls it serves, so this file
// keeps track, and chooses what the visit sees.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDALIASES_H
#define STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDALIASES_H

#include "clang/CIR/Dialect/IR/CIRTypes.h"

namespace cir::detail {

/// Notes that MLIR has asked for the alias of \p record.
void noteAliasRequest(RecordType record);

/// Returns whether this call of \p record's printer is MLIR's visit, and if so
/// answers it.
bool answerAliasVisit(mlir::AsmPrinter &printer, RecordType record);

/// Returns whether the module being printed has yet to define the alias of
/// \p record.
bool awaitsAlias(RecordType record);

/// Returns true the first time that it is asked about a record that awaits its
/// alias. The caller must then spell out the record.
bool claimSpelling(RecordType record);

/// Notes that \p record has been printed outside any other, which defines the
/// alias that it awaited.
void noteAliasDefinition(RecordType record);

} // namespace cir::detail

#endif // STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDALIASES_H
