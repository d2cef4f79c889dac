//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where each argument and the result of a signature go on the wire. The wire
// signature, its attributes, the prologue and the calls all read this plan.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREPLAN_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREPLAN_H

#include "Style.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

namespace cir::callconv {

using mlir::abi::ArgClassification;
using mlir::abi::ArgKind;
using mlir::abi::FunctionClassification;
using ErrorEmitter = llvm::function_ref<mlir::InFlightDiagnostic()>;

/// Returns the width of a bool or an integer, and 0 for any other type.
unsigned getIntegerWidth(mlir::Type type);

/// Passes a scalar as it is, and extends one of less than 32 bits.
ArgClassification passAsIs(mlir::Type type);
ArgClassification passIndirectly(llvm::Align align, bool byVal,
                                 unsigned addrSpace = 0);

enum class Passing : uint8_t {
  /// The value itself is on the wire.
  AsIs,
  Ignored,
  /// A pointer to the value is on the wire.
  Indirect,
  /// The value's bytes are on the wire, as one or more pieces.
  InPieces,
};

/// Some of a value's bytes, read as a wire type.
struct Piece {
  mlir::Type type;
  /// From the start of the value.
  uint64_t offset;
  /// Which member of the carrier this is, if it is one.
  std::optional<unsigned> member;
};

/// How one argument or the result is passed.
struct ValuePlan {
  ArgClassification info;
  /// The type before lowering.
  mlir::Type type;
  Passing passing = Passing::AsIs;
  /// InPieces: the type that is laid over the value, at `info.directOffset`.
  mlir::Type carrier;
  llvm::SmallVector<Piece, 2> pieces;
  /// The wire arguments, which follow the padding argument if there is one.
  unsigned firstWire = 0, numWire = 0;

  /// Returns whether the pieces are parts of the carrier, not all of it.
  bool isSplit() const {
    return passing == Passing::InPieces &&
           (pieces.size() != 1 || pieces.front().type != carrier);
  }
  /// Returns whether the callee may only read the memory, and must copy it.
  bool isAliased() const { return info.kind == ArgKind::IndirectAliased; }
  llvm::Align getIndirectAlign() const {
    return llvm::Align(info.indirectAlign);
  }
  PointerType getIndirectType() const {
    return PointerType::get(type, info.indirectAddrSpace);
  }
};

struct WirePlan {
  ValuePlan result;
  llvm::SmallVector<ValuePlan, 0> args;
  /// The wire form of the signature that was planned.
  FuncType wireType;
  /// Whether anything but attributes differs on the wire.
  bool changesValues = false;

  /// Returns whether wire argument 0 points to the result.
  bool hasSRet() const { return result.passing == Passing::Indirect; }

  /// Returns whether the result or any argument is passed through memory.
  bool usesMemory() const {
    return hasSRet() || llvm::any_of(args, [](const ValuePlan &arg) {
             return arg.passing == Passing::Indirect;
           });
  }

  /// Returns the wire type of a variadic function whose `...` follows the
  /// first \p numFixed arguments.
  FuncType getVariadicWireType(unsigned numFixed) const;
};

/// Makes the plans of one module, each once.
class Planner {
public:
  Planner(Layout &layout, Style style) : layout(layout), style(style) {}

  /// Returns null after an error, if \p classification does not fit \p type.
  const WirePlan *getPlan(FuncType type, ClassificationAttr classification,
                          ErrorEmitter emitError);

private:
  llvm::LogicalResult planValue(ValuePlan &plan, bool isResult,
                                ErrorEmitter emitError);
  void planDirect(ValuePlan &plan, bool isResult);
  llvm::LogicalResult planExpand(ValuePlan &plan, ErrorEmitter emitError);
  void addMembers(ValuePlan &plan);
  void addScalars(ValuePlan &plan, mlir::Type type, uint64_t offset);

  Layout &layout;
  Style style;
  llvm::DenseMap<std::pair<mlir::Type, mlir::Attribute>,
                 std::unique_ptr<WirePlan>>
      plans;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREPLAN_H
