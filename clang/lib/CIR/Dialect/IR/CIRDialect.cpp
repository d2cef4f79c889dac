//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets up the CIR dialect, and names the aliases that its text uses.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;

#include "clang/CIR/Dialect/IR/CIRDialect.cpp.inc"

namespace {
struct AliasNames : mlir::OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(mlir::Type type, llvm::raw_ostream &os) const override {
    if (auto record = mlir::dyn_cast<RecordType>(type)) {
      os << "rec_";
      if (record.getName())
        os << record.getName().getValue();
      else
        os << (record.isUnion() ? "anon_union" : "anon_struct");
    } else if (auto integer = mlir::dyn_cast<IntType>(type)) {
      if (integer.getWidth() < 8 || !llvm::isPowerOf2_32(integer.getWidth()))
        return AliasResult::NoAlias;
      os << (integer.isSigned() ? 's' : 'u') << integer.getWidth()
         << (integer.isBitInt() ? "i_bitint" : "i");
    } else if (mlir::isa<VoidType>(type)) {
      os << "void";
    } else {
      return AliasResult::NoAlias;
    }
    return AliasResult::OverridableAlias;
  }

  AliasResult getAlias(mlir::Attribute attr,
                       llvm::raw_ostream &os) const override {
    std::string name =
        llvm::TypeSwitch<mlir::Attribute, std::string>(attr)
            .Case([](BoolAttr a) { return a.getValue() ? "true" : "false"; })
            .Case([](BitfieldInfoAttr a) { return "bfi_" + a.getName().str(); })
            .Case([](ClassificationAttr) { return "abi"; })
            .Case([](MDNodeAttr) { return "md"; })
            .Case([](DebugNodeAttr) { return "di"; })
            .Case([](LLVMAttrsAttr) { return "fn_attr"; })
            .Default([](mlir::Attribute) { return ""; });
    os << name;
    return name.empty() ? AliasResult::NoAlias : AliasResult::FinalAlias;
  }
};
} // namespace

void CIRDialect::initialize() {
  registerTypes();
  registerAttributes();
  registerOps();
  addInterfaces<AliasNames>();
}

mlir::Operation *CIRDialect::materializeConstant(mlir::OpBuilder &builder,
                                                 mlir::Attribute value,
                                                 mlir::Type type,
                                                 mlir::Location loc) {
  if (!isConstantAttr(value) ||
      mlir::cast<mlir::TypedAttr>(value).getType() != type)
    return nullptr;
  return ConstantOp::create(builder, loc, type,
                            mlir::cast<mlir::TypedAttr>(value));
}
