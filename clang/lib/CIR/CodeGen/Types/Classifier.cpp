//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the answers of Clang's classifier into CIR attributes.
//
//===----------------------------------------------------------------------===//

#include "Module/ModuleGen.h"
#include "WholeUnions.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace clang::CIRGen;
using CodeGen::ABIArgInfo;
using mlir::abi::ArgClassification;
using mlir::abi::ArgKind;

Classifier::Classifier(ModuleGen &module, CompilerInstance &compiler,
                       llvm::LLVMContext &context, CoverageSourceInfo *coverage)
    : module(module) {
  if (module.shader)
    return;
  generator = std::unique_ptr<CodeGenerator>(
      CreateLLVMCodeGen(compiler, "", context, coverage));
  generator->Initialize(module.ast);
}

Classifier::~Classifier() = default;

llvm::AttributeSet Classifier::getDefaultAttributes() {
  llvm::LLVMContext &context = generator->GetModule()->getContext();
  llvm::AttrBuilder builder(context);
  CodeGen::addDefaultFunctionDefinitionAttributes(generator->CGM(), builder);
  return llvm::AttributeSet::get(context, builder);
}

std::pair<uint64_t, uint64_t>
Classifier::getAccessUnit(const FieldDecl *field) {
  const RecordDecl *record = field->getParent();
  assert(field->isBitField() && !record->isUnion() && "the field has no unit");
  const llvm::DataLayout &layout = generator->GetModule()->getDataLayout();
  auto *type = cast<llvm::StructType>(CodeGen::convertTypeForMemory(
      generator->CGM(), module.ast.getCanonicalTagType(record)));
  unsigned index = CodeGen::getLLVMFieldNumber(generator->CGM(), record, field);
  return {layout.getStructLayout(type)->getElementOffset(index),
          layout.getTypeAllocSize(type->getElementType(index))};
}

void Classifier::noteType(QualType type) {
  if (generator)
    CodeGen::convertTypeForMemory(generator->CGM(), type);
}

void Classifier::addModuleFlag(llvm::StringRef name) {
  generator->GetModule()->setModuleFlag(llvm::Module::Warning, name, 1);
}

void Classifier::addLinkerPragma(Decl *pragma) {
  if (generator)
    generator->HandleTopLevelDecl(DeclGroupRef(pragma));
}

const llvm::Module &Classifier::takeEmptyModule() {
  generator->HandleTranslationUnit(module.ast);
  return *generator->GetModule();
}

mlir::Type Classifier::convert(llvm::Type *type) {
  if (!type)
    return {};
  if (type->isIntegerTy())
    return module.types.getInt(type->getIntegerBitWidth(), false);
  if (type->isFloatingPointTy())
    return module.types.getFloat(type->getFltSemantics());
  if (type->isPointerTy())
    return cir::PointerType::get(cir::VoidType::get(module.context),
                                 type->getPointerAddressSpace());
  if (auto *vector = dyn_cast<llvm::FixedVectorType>(type))
    return cir::VectorType::get(convert(vector->getElementType()),
                                vector->getNumElements());
  if (auto *array = dyn_cast<llvm::ArrayType>(type))
    return cir::ArrayType::get(convert(array->getElementType()),
                               array->getNumElements());
  if (auto *record = dyn_cast<llvm::StructType>(type)) {
    auto members = llvm::map_to_vector(
        record->elements(), [&](llvm::Type *t) { return convert(t); });
    return cir::StructType::get(module.context,
                                {members, {}, record->isPacked()});
  }
  module.unsupported(module.current, "passing a value in scalable registers");
  return module.types.intType;
}

/// Returns whether LLVM has one type for the scalars \p type and \p wire.
static bool isSameOnWire(mlir::Type type, mlir::Type wire) {
  if (auto integer = mlir::dyn_cast<cir::IntType>(wire)) {
    if (mlir::isa<cir::DataMemberType>(type))
      return true;
    auto own = mlir::dyn_cast<cir::IntType>(type);
    return integer.getWidth() ==
           (own ? own.getWidth() : mlir::isa<cir::BoolType>(type));
  }
  if (auto pointer = mlir::dyn_cast<cir::PointerType>(wire)) {
    auto own = mlir::dyn_cast<cir::PointerType>(type);
    return own && own.getAddrSpace() == pointer.getAddrSpace();
  }
  if (auto vector = mlir::dyn_cast<cir::VectorType>(wire)) {
    auto own = mlir::dyn_cast<cir::VectorType>(type);
    return own && own.getSize() == vector.getSize() &&
           isSameOnWire(own.getElementType(), vector.getElementType());
  }
  return cir::isFloat(wire) &&
         cir::getFloatSemantics(type) == cir::getFloatSemantics(wire);
}

ArgClassification Classifier::convert(const ABIArgInfo &info, QualType type) {
  ArgClassification arg;
  if (type->isVoidType())
    return arg;
  arg.paddingType = convert(info.getPaddingType());
  arg.paddingInReg = arg.paddingType && info.getPaddingInReg();
  switch (info.getKind()) {
  case ABIArgInfo::Direct:
  case ABIArgInfo::Extend:
    arg.directOffset = info.getDirectOffset();
    arg.coercedType =
        convert(coverUnions(module, generator->GetModule()->getDataLayout(),
                            type, info.getCoerceToType(), arg.directOffset));
    arg.inReg = info.getInReg();
    if (info.isExtend()) {
      arg.kind = ArgKind::Extend;
      arg.signExtend = info.isSignExt();
      arg.noExtend = info.isNoExt();
      break;
    }
    arg.directAlign = info.getDirectAlign();
    arg.canFlatten = info.getCanBeFlattened();
    if (isSameOnWire(module.types.get(type), arg.coercedType))
      arg.coercedType = {};
    break;
  case ABIArgInfo::Indirect:
  case ABIArgInfo::IndirectAliased:
    arg.kind = ArgKind::Indirect;
    arg.indirectAlign =
        std::max<int64_t>(info.getIndirectAlign().getQuantity(), 1);
    arg.indirectAddrSpace = info.getIndirectAddrSpace();
    arg.byVal = info.isIndirect() && info.getIndirectByVal();
    arg.realign = info.getIndirectRealign();
    arg.inReg = info.isIndirect() && info.getInReg();
    break;
  case ABIArgInfo::Ignore:
    arg.kind = ArgKind::Ignore;
    break;
  case ABIArgInfo::Expand:
    arg.kind = ArgKind::Expand;
    break;
  case ABIArgInfo::CoerceAndExpand:
    arg.kind = ArgKind::CoerceAndExpand;
    arg.coercedType = convert(info.getCoerceAndExpandType());
    break;
  default:
    module.unsupported(module.current, "the way that the target passes '" +
                                           type.getAsString() + "'");
  }
  return arg;
}

/// Returns whether every bit of an argument on the wire is part of its value.
bool Classifier::isNoUndef(QualType type, const ABIArgInfo &info) {
  if (info.isIndirect() || info.isIndirectAliased() ||
      (info.isExtend() && !info.isNoExt()))
    return true;
  const llvm::DataLayout &layout = generator->GetModule()->getDataLayout();
  llvm::Type *memory = CodeGen::convertTypeForMemory(generator->CGM(), type);
  if (!layout.typeSizeEqualsStoreSize(memory) ||
      (info.canHaveCoerceToType() &&
       llvm::TypeSize::isKnownGT(
           layout.getTypeSizeInBits(info.getCoerceToType()),
           layout.getTypeSizeInBits(memory))))
    return false;
  if (const auto *vector = type->getAs<VectorType>())
    type = vector->getElementType();
  return !info.isIgnore() && !type->isNullPtrType() &&
         !type->isMemberPointerType() &&
         (type->isScalarType() || type->isReferenceType());
}

bool Classifier::isPassedInPlace(QualType type) const {
  if (module.shader)
    return isAggregate(type);
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && record->hasDefinition() && !record->canPassInRegisters();
}

void CIRGen::describeReferent(ModuleGen &module, mlir::NamedAttrList &attrs,
                              QualType type) {
  mlir::Builder &builder = module.attrs;
  bool mayBeNull = module.opts.NullPointerIsValid ||
                   module.ast.getTargetAddressSpace(type.getAddressSpace());
  if (!mayBeNull)
    attrs.set("llvm.nonnull", builder.getUnitAttr());
  if (!type->isObjectType() || type->isIncompleteType())
    return;
  attrs.set("llvm.align",
            builder.getI64IntegerAttr(module.getPointeeAlign(type).value()));
  if (!type->isConstantSizeType())
    return;
  // The object may be a base, whose virtual bases and padding are elsewhere.
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  uint64_t size = record && !record->isEffectivelyFinal()
                      ? std::max<uint64_t>(module.ast.getASTRecordLayout(record)
                                               .getNonVirtualSize()
                                               .getQuantity(),
                                           1)
                      : module.getSize(type);
  if (size)
    attrs.set(mayBeNull ? "llvm.dereferenceable_or_null"
                        : "llvm.dereferenceable",
              builder.getI64IntegerAttr(size));
}

ArgClassification Classifier::passAddress(const ABIArgInfo &info,
                                          QualType type) {
  ArgClassification arg;
  if (info.isIndirect())
    arg.inReg = info.getInReg();
  else
    module.unsupported(module.current, "the way that the target passes '" +
                                           type.getAsString() + "'");
  return arg;
}

/// Returns the attributes of the address at which a result is constructed.
static mlir::DictionaryAttr describeResultAddress(ModuleGen &module,
                                                  const ABIArgInfo &info,
                                                  QualType type) {
  mlir::NamedAttrList list;
  list.append("llvm.sret", mlir::TypeAttr::get(module.types.get(type)));
  list.append("llvm.align", module.attrs.getI64IntegerAttr(
                                info.getIndirectAlign().getQuantity()));
  for (llvm::StringRef flag : {"llvm.dead_on_unwind", "llvm.writable"})
    list.append(flag, module.attrs.getUnitAttr());
  return list.getDictionary(module.context);
}

static unsigned getVectorWidth(llvm::Type *type) {
  unsigned width = type->isVectorTy()
                       ? type->getPrimitiveSizeInBits().getKnownMinValue()
                       : 0;
  for (llvm::Type *part : type->subtypes())
    width = std::max(width, getVectorWidth(part));
  return width;
}

static bool hasFloats(llvm::Type *type) {
  return type->isFloatingPointTy() || type->isVectorTy() ||
         llvm::any_of(type->subtypes(), hasFloats);
}

/// The addresses say what they lead to, which an export has to declare.
const Signature &Classifier::getInShader(const FunctionType *type) {
  std::unique_ptr<Signature> &signature = signatures[type];
  if (signature)
    return *signature;
  signature = std::make_unique<Signature>();
  signature->passesInPlace = true;
  signature->returnsInPlace = isAggregate(type->getReturnType());
  llvm::SmallVector<QualType, 8> passed = getPassedTypes(module.ast, type);
  if (signature->returnsInPlace)
    passed.insert(passed.begin(), type->getReturnType());
  llvm::SmallVector<mlir::Attribute> argAttrs;
  for (QualType each : passed) {
    mlir::NamedAttrList list;
    if (isAggregate(each) || each->isReferenceType())
      list.append("llvm.byref", mlir::TypeAttr::get(module.types.get(
                                    each.getNonReferenceType())));
    argAttrs.push_back(list.getDictionary(module.context));
  }
  if (!argAttrs.empty())
    signature->argAttrs = module.attrs.getArrayAttr(argAttrs);
  return *signature;
}

const Signature &Classifier::get(const FunctionType *type,
                                 llvm::ArrayRef<QualType> args) {
  if (module.shader)
    return getInShader(type);
  ASTContext &ast = module.ast;
  const auto *prototype = dyn_cast<FunctionProtoType>(type);
  auto required = prototype && !prototype->isVariadic()
                      ? CodeGen::RequiredArgs::All
                      : CodeGen::RequiredArgs(getPassedTypes(ast, type).size());
  if (prototype && prototype->hasExtParameterInfos())
    for (FunctionType::ExtParameterInfo parameter :
         prototype->getExtParameterInfos())
      if (parameter.getABI() != ParameterABI::Ordinary)
        module.unsupported(module.current,
                           "the attribute '" +
                               getParameterABISpelling(parameter.getABI()) +
                               "'");
  const CodeGen::CGFunctionInfo &info = CodeGen::arrangeFreeFunctionCall(
      generator->CGM(),
      ast.getCanonicalType(type->getReturnType()).getUnqualifiedType(),
      llvm::map_to_vector<8>(
          args, [&](QualType t) { return ast.getCanonicalParamType(t); }),
      type->getExtInfo(), required);
  std::unique_ptr<Signature> &signature = signatures[&info];
  if (signature)
    return *signature;
  signature = std::make_unique<Signature>();

  mlir::Builder &attrs = module.attrs;
  auto noteWire = [&](const ABIArgInfo &arg) {
    llvm::Type *wire =
        arg.canHaveCoerceToType() ? arg.getCoerceToType() : nullptr;
    if (!wire)
      return;
    signature->vectorWidth =
        std::max(signature->vectorWidth, getVectorWidth(wire));
    signature->usesFloats |= hasFloats(wire);
  };
  mlir::abi::FunctionClassification classification;
  llvm::SmallVector<mlir::Attribute> argAttrs;
  const ABIArgInfo &result = info.getReturnInfo();
  QualType resultType = info.getReturnType();
  // A constructor may keep `this`, even where the class could be copied.
  signature->passesInPlace = signature->returnsInPlace =
      result.isIndirect() && resultType->getAsCXXRecordDecl();
  if (signature->returnsInPlace || isPassedInPlace(resultType)) {
    classification.args.push_back(passAddress(result, resultType));
    argAttrs.push_back(describeResultAddress(module, result, resultType));
  } else {
    classification.result = convert(result, resultType);
  }
  noteWire(result);
  signature->hasWholeResult =
      (module.lang.CPlusPlus ||
       module.lang.Sanitize.has(SanitizerKind::Memory)) &&
      module.opts.EnableNoundefAttrs && !resultType->isVoidType() &&
      !result.isIndirect() && isNoUndef(resultType, result);
  for (const CodeGen::CGFunctionInfoArgInfo &arg : info.arguments()) {
    QualType argType = arg.type;
    bool isInPlace = isPassedInPlace(argType);
    signature->passesInPlace |= isInPlace;
    classification.args.push_back(isInPlace ? passAddress(arg.info, argType)
                                            : convert(arg.info, argType));
    noteWire(arg.info);
    mlir::NamedAttrList list;
    if (module.opts.EnableNoundefAttrs && isNoUndef(argType, arg.info))
      list.append("llvm.noundef", attrs.getUnitAttr());
    if (isInPlace && !argType.isDestructedType())
      list.append("llvm.dead_on_return", attrs.getUnitAttr());
    if (argType->isReferenceType())
      describeReferent(module, list, argType->getPointeeType());
    argAttrs.push_back(list.getDictionary(module.context));
  }
  signature->classification =
      cir::ClassificationAttr::get(module.context, classification);
  if (!argAttrs.empty())
    signature->argAttrs = attrs.getArrayAttr(argAttrs);

  if (unsigned number = info.getEffectiveCallingConvention()) {
    if (std::optional<cir::CallingConv> convention =
            cir::symbolizeCallingConv(number))
      signature->convention =
          cir::CallingConvAttr::get(module.context, *convention);
    else
      module.unsupported(
          module.current,
          "the calling convention '" +
              FunctionType::getNameForCallConv(type->getCallConv()) + "'");
  }
  return *signature;
}

const Signature &Classifier::get(const FunctionType *type) {
  if (const Signature *known = byType.lookup(type))
    return *known;
  const Signature &result = get(type, getPassedTypes(module.ast, type));
  byType[type] = &result;
  return result;
}

cir::FuncType Classifier::getType(const FunctionType *type) {
  auto plain = mlir::cast<cir::FuncType>(module.types.get(QualType(type, 0)));
  if (!module.lang.CPlusPlus || !get(type).passesInPlace)
    return plain;
  llvm::SmallVector<mlir::Type, 8> inputs;
  mlir::Type result = plain.getReturnType();
  if (get(type).returnsInPlace)
    inputs.push_back(cir::PointerType::get(
        std::exchange(result, cir::VoidType::get(module.context))));
  for (auto [source, input] :
       llvm::zip_equal(getPassedTypes(module.ast, type), plain.getInputs()))
    inputs.push_back(isPassedInPlace(source) ? cir::PointerType::get(input)
                                             : input);
  return cir::FuncType::get(inputs, result, plain.isVarArg());
}
