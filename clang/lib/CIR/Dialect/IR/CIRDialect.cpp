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
#include "RecordAliases.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "clang/CIR/Dialect/IR/Inlining.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;

#include "clang/CIR/Dialect/IR/CIRDialect.cpp.inc"

namespace {
struct AliasNames : mlir::OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(mlir::Type type, llvm::raw_ostream &os) const override {
    if (auto record = mlir::dyn_cast<RecordType>(type)) {
      detail::noteAliasRequest(record);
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
  addInlinerInterface(*this);
}

mlir::DictionaryAttr cir::getLLVMAttrs(mlir::Operation *op) {
  auto attrs = mlir::dyn_cast_or_null<LLVMAttrsAttr>(
      op->getDiscardableAttr(CIRDialect::llvmAttrsAttrName));
  return attrs ? attrs.getEntries()
               : mlir::DictionaryAttr::get(op->getContext());
}

template <typename ElementT> static bool isListOf(mlir::Attribute value) {
  auto list = mlir::dyn_cast<mlir::ArrayAttr>(value);
  return list && llvm::all_of(list, llvm::IsaPred<ElementT>);
}

template <typename EntryT> static bool isDictionaryOf(mlir::Attribute value) {
  auto entries = mlir::dyn_cast<mlir::DictionaryAttr>(value);
  return entries && llvm::all_of(entries, [](mlir::NamedAttribute entry) {
           return mlir::isa<EntryT>(entry.getValue());
         });
}

template <typename AttrT> static bool is(mlir::Attribute value) {
  return mlir::isa<AttrT>(value);
}

static bool isInt32(mlir::Attribute attr) {
  auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attr);
  return integer && integer.getType().isInteger(32);
}

llvm::LogicalResult
CIRDialect::verifyOperationAttribute(mlir::Operation *op,
                                     mlir::NamedAttribute attr) {
  static constexpr struct {
    llvm::StringLiteral name;
    bool (*accepts)(mlir::Attribute);
    llvm::StringLiteral expected;
  } rules[] = {
      {langAttrName, is<SourceLanguageAttr>, "a #cir.lang"},
      {tripleAttrName, is<mlir::StringAttr>, "a string"},
      {targetABIAttrName, is<mlir::StringAttr>, "a string"},
      {framePointerAttrName, is<FramePointerKindAttr>, "a #cir.frame_pointer"},
      {optInfoAttrName, is<OptInfoAttr>, "a #cir.opt_info"},
      {moduleAsmAttrName, isListOf<mlir::StringAttr>, "a list of strings"},
      {ctorsAttrName, isListOf<GlobalCtorAttr>, "a list of #cir.global_ctor"},
      {dtorsAttrName, isListOf<GlobalDtorAttr>, "a list of #cir.global_dtor"},
      {"cir.record_layouts", isDictionaryOf<RecordLayoutAttr>,
       "a dictionary of #cir.record_layout"},
      {loweringOptionsAttrName, is<LoweringOptionsAttr>,
       "a #cir.lowering_options"},
      {metadataAttrName, is<mlir::DictionaryAttr>, "a dictionary"},
      {llvmAttrsAttrName, is<LLVMAttrsAttr>, "a #cir.llvm_attrs"},
      {fastMathAttrName, is<FastMathFlagsAttr>, "a #cir.fastmath"},
      {"cir.kcfi_type", isInt32, "an i32"},
      {fenvAttrName, is<FEnvAttr>, "a #cir.fenv"},
      {helperAttrName, is<mlir::FlatSymbolRefAttr>, "a symbol"}};
  for (const auto &rule : rules)
    if (attr.getName() == rule.name && !rule.accepts(attr.getValue()))
      return op->emitOpError()
             << "attribute " << attr.getName() << " must be " << rule.expected;
  return llvm::success();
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
