//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts Clang's types to CIR types.
//
//===----------------------------------------------------------------------===//

#include "HLSL/Shader.h"
#include "llvm/IR/DataLayout.h"

using namespace clang;
using namespace clang::CIRGen;

TypeGen::TypeGen(ModuleGen &module)
    : layout(module.op), module(module),
      programSpace(llvm::DataLayout(module.target.getDataLayoutString())
                       .getProgramAddressSpace()) {
  intType = get(module.ast.IntTy);
  sizeType = get(module.ast.getSizeType());
  ptrDiffType = get(module.ast.getPointerDiffType());
}

cir::IntType TypeGen::getInt(unsigned width, bool isSigned) const {
  return cir::IntType::get(module.context, width, isSigned);
}

mlir::Type TypeGen::get(QualType type) {
  mlir::Type result = declare(type);
  // Records get their members only here, where none is half done.
  while (!pending.empty())
    completeRecord(pending.pop_back_val());
  return result;
}

unsigned TypeGen::getAddressSpace(QualType pointee) const {
  // Code has addresses of its own on a Harvard machine such as AVR.
  return pointee->isFunctionType() && !pointee.hasAddressSpace()
             ? programSpace
             : module.ast.getTargetAddressSpace(pointee.getAddressSpace());
}

cir::PointerType TypeGen::getPointerTo(QualType type) {
  return cir::PointerType::get(get(type), getAddressSpace(type));
}

const FieldInfo &TypeGen::getField(const FieldDecl *field) {
  if (auto entry = fields.find(field); entry != fields.end())
    return entry->second;
  get(module.ast.getCanonicalTagType(field->getParent()));
  return fields[field];
}

bool TypeGen::isZeroInitializable(QualType type) {
  if (!module.lang.CPlusPlus)
    return true;
  const Type *element = type->getBaseElementTypeUnsafe();
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition())
    return !element->isMemberDataPointerType();
  if (auto known = zeroInitializable.find(record);
      known != zeroInitializable.end())
    return known->second;
  bool isZero =
      llvm::all_of(record->bases(), [&](const CXXBaseSpecifier &base) {
        return isZeroInitializable(base.getType());
      });
  for (const FieldDecl *field : record->fields()) {
    isZero &= isZeroInitializable(field->getType());
    // A union starts as its first named member.
    const RecordDecl *inner = field->getType()->getAsRecordDecl();
    if (record->isUnion() && (field->getIdentifier() ||
                              (inner && inner->findFirstNamedDataMember())))
      break;
  }
  return zeroInitializable[record] = isZero;
}

mlir::Type TypeGen::declare(QualType type) {
  const Type *canonical = type->getCanonicalTypeInternal().getTypePtr();
  if (mlir::Type known = cache.lookup(canonical))
    return known;
  mlir::Type result =
      module.shader ? hlsl::convertType(module, canonical) : nullptr;
  if (!result)
    result = convert(canonical);
  if (!result) {
    module.unsupported(module.current, "the type '" + type.getAsString() + "'");
    result = getInt(32, true);
  }
  return cache[canonical] = result;
}

/// Returns a type whose layout can be asked for at once.
mlir::Type TypeGen::getSized(QualType type) {
  mlir::Type result = declare(type);
  QualType element = module.ast.getBaseElementType(type);
  if (const auto *atomic = element->getAs<AtomicType>())
    element = atomic->getValueType();
  if (const RecordDecl *record = element->getAsRecordDecl())
    completeRecord(record);
  return result;
}

mlir::Type TypeGen::getFloat(const llvm::fltSemantics &format) const {
  mlir::MLIRContext *context = module.context;
  for (mlir::Type type : std::initializer_list<mlir::Type>{
           cir::DoubleType::get(context), cir::SingleType::get(context),
           cir::FP80Type::get(context), cir::FP128Type::get(context),
           cir::FP16Type::get(context), cir::BF16Type::get(context),
           cir::PPCFP128Type::get(context)})
    if (cir::getFloatSemantics(type) == &format)
      return type;
  return {};
}

mlir::Type TypeGen::convertBuiltin(const BuiltinType *type) {
  mlir::MLIRContext *context = module.context;
  QualType qualified(type, 0);
  if (type->isVoidType())
    return cir::VoidType::get(context);
  if (type->isBooleanType())
    return module.getSize(qualified) == 1 ? cir::BoolType::get(context)
                                          : mlir::Type();
  if (type->isInteger())
    return getInt(module.ast.getTypeSize(type), type->isSignedInteger());
  if (type->isNullPtrType())
    return cir::PointerType::get(cir::VoidType::get(context));
  // Arm's float of eight bits has no arithmetic, and lives in a vector
  // register.
  if (type->isMFloat8Type())
    return cir::VectorType::get(getInt(8, false), 1);
  if (!type->isFloatingPoint())
    return {};
  // PowerPC records which of its formats a module uses.
  if (type->getKind() == BuiltinType::LongDouble)
    module.classifier.noteType(qualified);
  mlir::Type format = getFloat(module.ast.getFloatTypeSemantics(qualified));
  if (type->getKind() == BuiltinType::LongDouble &&
      !mlir::isa<cir::SingleType>(format))
    return cir::LongDoubleType::get(context, format);
  return format;
}

mlir::Type TypeGen::convertFunction(const FunctionType *type) {
  const auto *prototype = dyn_cast<FunctionProtoType>(type);
  llvm::SmallVector<mlir::Type, 8> inputs;
  for (QualType parameter : getPassedTypes(module.ast, type))
    inputs.push_back(declare(parameter));
  return cir::FuncType::get(inputs, declare(type->getReturnType()),
                            !prototype || prototype->isVariadic());
}

llvm::SmallVector<QualType, 8>
CIRGen::getPassedTypes(ASTContext &ast, const FunctionType *type) {
  llvm::SmallVector<QualType, 8> result;
  const auto *prototype = dyn_cast<FunctionProtoType>(type);
  for (unsigned i = 0; prototype && i < prototype->getNumParams(); ++i) {
    result.push_back(prototype->getParamType(i));
    if (prototype->getExtParameterInfo(i).hasPassObjectSize())
      result.push_back(ast.getSizeType());
  }
  return result;
}

mlir::Type TypeGen::declareRecord(const RecordDecl *decl) {
  const NamedDecl *named = decl->getIdentifier()
                               ? static_cast<const NamedDecl *>(decl)
                               : decl->getTypedefNameForAnonDecl();
  // Records of different scopes may share a tag, and a dot is in no tag.
  std::string name = named ? named->getName().str() : "anon";
  unsigned count = nameCounts[named ? name : "."]++;
  if (!named || count)
    name += "." +
            std::to_string(named && name == "anon" ? nameCounts["."]++ : count);
  pending.push_back(decl);
  mlir::StringAttr attr = module.attrs.getStringAttr(name);
  return decl->isUnion() ? mlir::Type(cir::UnionType::get(attr))
                         : cir::StructType::get(attr);
}

/// Returns null for a type that is not supported.
mlir::Type TypeGen::convert(const Type *type) {
  ASTContext &ast = module.ast;
  switch (type->getTypeClass()) {
  case Type::Builtin:
    return convertBuiltin(cast<BuiltinType>(type));
  case Type::BitInt:
    return cir::IntType::get(module.context,
                             cast<BitIntType>(type)->getNumBits(),
                             type->isSignedIntegerType(), /*isBitInt=*/true);
  case Type::Enum: {
    QualType integer = type->castAsEnumDecl()->getIntegerType();
    return declare(integer.isNull() ? ast.UnsignedIntTy : integer);
  }
  case Type::MemberPointer: {
    const auto *pointer = cast<MemberPointerType>(type);
    mlir::Type member = declare(type->getPointeeType());
    auto owner = mlir::cast<cir::RecordType>(declare(
        ast.getCanonicalTagType(pointer->getMostRecentCXXRecordDecl())));
    if (auto function = mlir::dyn_cast<cir::FuncType>(member))
      return cir::MethodType::get(module.context, function, owner);
    return cir::DataMemberType::get(module.context, member, owner);
  }
  case Type::LValueReference:
  case Type::RValueReference:
  case Type::Pointer: {
    QualType pointee = type->getPointeeType();
    return cir::PointerType::get(declare(pointee), getAddressSpace(pointee));
  }
  case Type::ConstantArray:
    return cir::ArrayType::get(declare(cast<ArrayType>(type)->getElementType()),
                               cast<ConstantArrayType>(type)->getZExtSize());
  case Type::IncompleteArray:
    return cir::ArrayType::get(declare(cast<ArrayType>(type)->getElementType()),
                               0);
  case Type::VariableArray:
    return declare(cast<ArrayType>(type)->getElementType());
  case Type::Complex: {
    QualType part = cast<ComplexType>(type)->getElementType();
    return part->isBitIntType() || part->isBooleanType()
               ? mlir::Type()
               : cir::ComplexType::get(declare(part));
  }
  case Type::Vector:
  case Type::ExtVector: {
    const auto *vector = cast<VectorType>(type);
    // On a big-endian target, LLVM would put the bools at the other end of
    // their padding.
    if ((type->isExtVectorBoolType() && module.target.isBigEndian()) ||
        type->isSveVLSBuiltinType())
      return {};
    return cir::VectorType::get(
        cir::getScalarType(declare(vector->getElementType())),
        vector->getNumElements());
  }
  case Type::FunctionProto:
  case Type::FunctionNoProto:
    return convertFunction(cast<FunctionType>(type));
  case Type::Record:
    return declareRecord(type->getAsRecordDecl());
  case Type::Atomic: {
    QualType value = cast<AtomicType>(type)->getValueType();
    uint64_t padding =
        module.getSize(QualType(type, 0)) - module.getSize(value);
    if (!padding)
      return declare(value);
    if (!value->isRecordType())
      return {};
    mlir::Type members[] = {declare(value),
                            cir::ArrayType::get(getInt(8, false), padding)};
    return cir::StructType::get(module.context,
                                {members, {}, false, /*padded=*/true});
  }
  default:
    return {};
  }
}
