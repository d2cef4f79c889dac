//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads and prints modules with structured intrinsics in upstream's text, and
// reads their bitcode. LLVM's own writer is enough to write the bitcode.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_IR_STRUCTUREDIO_H
#define STRUT_LLVM_IR_STRUCTUREDIO_H

#include "llvm/Support/MemoryBufferRef.h"
#include <memory>
#include <string>

namespace llvm {

class LLVMContext;
class Module;
class SMDiagnostic;

/// Returns true if the text or bitcode in \p Buffer names either intrinsic.
bool mentionsStructuredIntrinsics(MemoryBufferRef Buffer);

/// Parses text or bitcode as parseIR does. The intrinsics need no declarations.
/// Lifetime markers on structured allocas are dropped, as LLVM 22 rejects them.
std::unique_ptr<Module> parseStructuredIR(MemoryBufferRef Buffer,
                                          SMDiagnostic &Error,
                                          LLVMContext &Context);

/// Converts what Module::print wrote to upstream's text.
std::string convertToUpstreamText(StringRef Printed);

} // namespace llvm

#endif // STRUT_LLVM_IR_STRUCTUREDIO_H
