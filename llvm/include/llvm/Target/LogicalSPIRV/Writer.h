//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Writes a shader with logical pointers as SPIR-V for Vulkan.
//
// LLVM 22's own SPIR-V back end does not know the structured intrinsics, and
// guesses types back from ordinary GEPs. This one takes the paths as they are.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TARGET_LOGICALSPIRV_WRITER_H
#define STRUT_LLVM_TARGET_LOGICALSPIRV_WRITER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace llvm {

/// A flat array does not say which matrix it holds, and a buffer pads a matrix
/// by column. A front end gives a buffer's *shape*: its type with each matrix
/// as an array of vectors.
///
/// On a global, this metadata holds a poison value of the shape. On a call that
/// binds a resource, `elementtype` on the name operand is the element's shape.
inline constexpr StringLiteral ShapeMetadata = "spirv.shape";

/// On a member of a constant buffer, this metadata holds the byte offset that
/// the source gives it. The padding in the buffer's type is ignored: Clang 22
/// aligns vectors more than HLSL does, and takes a matrix to be smaller than it
/// is.
inline constexpr StringLiteral OffsetMetadata = "spirv.offset";

struct LogicalSPIRVOptions {
  /// Write assembly text instead of a binary.
  bool Disassemble = false;
  /// Pack structured buffers and push constants tightly, as Direct3D does.
  bool UseDXLayout = false;
  /// Says whether the module may declare an extension. Null allows all.
  std::function<bool(StringRef)> AllowsExtension;
  /// Declare each constant buffer by its members, whatever their offsets.
  bool AllowsScalarLayout = false;
  /// Of SPIR-V. Without it, the triple decides.
  std::optional<unsigned> MinorVersion = {};
  /// Hold the module only to the rules of SPIR-V, and not to Vulkan's.
  bool IsUniversal = false;
  bool Validates = true, IsHLSL = false;
  /// For HLSL, 100 times the shader model.
  uint32_t SourceVersion = 0;
  /// Gives the text of a file that a debug location names.
  std::function<StringRef(StringRef Path)> GetSource = {};
  /// Is given the finished module, and a way to its assembly text.
  std::function<void(ArrayRef<uint32_t>, function_ref<std::string()>)>
      OnModule = {};
};

/// Runs after buildLogicalPipeline, and leaves the IR unfit for anything else.
/// If the shader cannot be expressed, it reports an error and writes nothing.
class LogicalSPIRVWriterPass : public PassInfoMixin<LogicalSPIRVWriterPass> {
public:
  LogicalSPIRVWriterPass(raw_ostream &OS, LogicalSPIRVOptions Options)
      : OS(OS), Options(std::move(Options)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  raw_ostream &OS;
  LogicalSPIRVOptions Options;
};

/// The distance between elements of a structured buffer with a given shape.
uint64_t getStructuredBufferStride(Type *Shape, bool UseDXLayout);

/// Writes the binary for assembly text that the writer produced.
Error assembleSPIRV(StringRef Text, const Triple &Target, raw_ostream &OS);

} // namespace llvm

#endif // STRUT_LLVM_TARGET_LOGICALSPIRV_WRITER_H
