//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lays out type information as section 2.9 of the Itanium ABI does. The names
// of the flags are the ABI's.
//
//===----------------------------------------------------------------------===//

#include "TypeInfos.h"
#include "Module/ConstantParts.h"
#include "Module/Linkage.h"
#include "VTables.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

using mlir::TypedAttr;

TypeInfos::TypeInfos(ModuleGen &module)
    : module(module),
      pointerType(cir::PointerType::get(module.types.getInt(8, false))),
      flagsType(module.types.get(module.ast.UnsignedIntTy)) {}

//===----------------------------------------------------------------------===//
// Linkage
//===----------------------------------------------------------------------===//

static bool isIncompleteClass(QualType type) {
  return type->isRecordType() && type->isIncompleteType();
}

/// Another file may know more about such a type, so its information is its own.
static bool leadsToIncompleteClass(QualType type) {
  if (const auto *member = type->getAs<MemberPointerType>();
      member && !member->getMostRecentCXXRecordDecl()->hasDefinition())
    return true;
  if (type->isPointerType() || type->isMemberPointerType())
    return leadsToIncompleteClass(type->getPointeeType());
  return isIncompleteClass(type);
}

/// The types whose information the run-time library has, with that of `T *` and
/// `const T *`.
static llvm::SmallVector<QualType, 32> getFundamentalTypes(ASTContext &ast) {
  return {ast.VoidTy,         ast.NullPtrTy,        ast.BoolTy,
          ast.WCharTy,        ast.CharTy,           ast.UnsignedCharTy,
          ast.SignedCharTy,   ast.ShortTy,          ast.UnsignedShortTy,
          ast.IntTy,          ast.UnsignedIntTy,    ast.LongTy,
          ast.UnsignedLongTy, ast.LongLongTy,       ast.UnsignedLongLongTy,
          ast.Int128Ty,       ast.UnsignedInt128Ty, ast.HalfTy,
          ast.FloatTy,        ast.DoubleTy,         ast.LongDoubleTy,
          ast.Float128Ty,     ast.Char8Ty,          ast.Char16Ty,
          ast.Char32Ty};
}

bool TypeInfos::isDefinedElsewhere(QualType type) const {
  if (const CXXRecordDecl *record = type->getAsCXXRecordDecl())
    // MinGW cannot import the address of data into a constant.
    return module.lang.RTTI && record->hasDefinition() &&
           record->isDynamicClass() &&
           module.vtables->isDefinedElsewhere(record) &&
           !module.target.getTriple().isOSCygMing();
  if (type->isPointerType()) {
    type = type->getPointeeType();
    type.removeLocalConst();
  }
  return !isEmittingFundamentals && !type.hasQualifiers() &&
         type->isBuiltinType() &&
         (llvm::is_contained(getFundamentalTypes(module.ast), type) ||
          type->isFloat16Type() || type->isIbm128Type());
}

LinkageKind TypeInfos::getLinkage(QualType type) const {
  if (leadsToIncompleteClass(type) || !isExternallyVisible(type->getLinkage()))
    return LinkageKind::InternalLinkage;
  if (isEmittingFundamentals)
    return LinkageKind::ExternalLinkage;

  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !module.lang.RTTI)
    return LinkageKind::LinkOnceODRLinkage;
  if (record->hasAttr<WeakAttr>())
    return LinkageKind::WeakODRLinkage;
  return record->isDynamicClass() && !module.target.getTriple().isOSCygMing()
             ? module.vtables->getLinkage(record)
             : LinkageKind::LinkOnceODRLinkage;
}

//===----------------------------------------------------------------------===//
// Contents
//===----------------------------------------------------------------------===//

TypedAttr TypeInfos::getAddress(Symbol symbol, int64_t offset) const {
  return cir::GlobalViewAttr::get(pointerType, symbol.name, mlir::ArrayAttr(),
                                  offset);
}

namespace {

/// Finds the flags of `__vmi_class_type_info`.
class RepeatedBases {
public:
  unsigned visit(const CXXRecordDecl *decl) {
    constexpr unsigned nonDiamondRepeat = 1, diamondShaped = 2;
    unsigned flags = 0;
    for (const CXXBaseSpecifier &specifier : decl->bases()) {
      const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
      bool isNew = (specifier.isVirtual() ? shared : plain).insert(base).second;
      if (!isNew && specifier.isVirtual())
        flags |= diamondShaped;
      else if (!isNew ||
               (specifier.isVirtual() ? plain : shared).contains(base))
        flags |= nonDiamondRepeat;
      flags |= visit(base);
    }
    return flags;
  }

private:
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> shared, plain;
};

} // namespace

/// Returns whether \p decl has one base, which is public and at offset zero.
static bool hasSingleBase(const CXXRecordDecl *decl) {
  if (decl->getNumBases() != 1)
    return false;
  const CXXBaseSpecifier &specifier = *decl->bases_begin();
  const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
  return !specifier.isVirtual() &&
         specifier.getAccessSpecifier() == AS_public &&
         (base->isEmpty() || base->isDynamicClass() == decl->isDynamicClass());
}

llvm::StringRef TypeInfos::addBases(const CXXRecordDecl *decl, Fields &fields) {
  if (!decl->hasDefinition() || !decl->getNumBases())
    return "__class_type_info";
  if (hasSingleBase(decl)) {
    fields.push_back(getAddress(get(decl->bases_begin()->getType())));
    return "__si_class_type_info";
  }
  constexpr int64_t virtualMask = 1, publicMask = 2, offsetScale = 256;
  ASTContext &ast = module.ast;
  fields.push_back(cir::getIntAttr(flagsType, RepeatedBases().visit(decl)));
  fields.push_back(cir::getIntAttr(flagsType, decl->getNumBases()));
  for (const CXXBaseSpecifier &specifier : decl->bases()) {
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    CharUnits offset =
        specifier.isVirtual()
            ? module.vtables->context.getVirtualBaseOffsetOffset(decl, base)
            : ast.getASTRecordLayout(decl).getBaseClassOffset(base);
    fields.push_back(getAddress(get(specifier.getType())));
    fields.push_back(cir::getIntAttr(
        module.types.ptrDiffType,
        offset.getQuantity() * offsetScale |
            (specifier.isVirtual() ? virtualMask : 0) |
            (specifier.getAccessSpecifier() == AS_public ? publicMask : 0)));
  }
  return "__vmi_class_type_info";
}

void TypeInfos::addPointee(QualType type, Fields &fields) {
  constexpr unsigned constMask = 1, volatileMask = 2, restrictMask = 4,
                     incompleteMask = 8, incompleteClassMask = 0x10,
                     noexceptMask = 0x40;
  QualType pointee = type->getPointeeType();
  unsigned flags = (pointee.isConstQualified() ? constMask : 0) |
                   (pointee.isVolatileQualified() ? volatileMask : 0) |
                   (pointee.isRestrictQualified() ? restrictMask : 0) |
                   (leadsToIncompleteClass(pointee) ? incompleteMask : 0);
  if (const auto *function = pointee->getAs<FunctionProtoType>();
      function && function->isNothrow()) {
    flags |= noexceptMask;
    pointee = module.ast.getFunctionTypeWithExceptionSpec(pointee, EST_None);
  }
  const auto *member = type->getAs<MemberPointerType>();
  const CXXRecordDecl *owner =
      member ? member->getMostRecentCXXRecordDecl() : nullptr;
  if (owner && !owner->hasDefinition())
    flags |= incompleteClassMask;
  fields.push_back(cir::getIntAttr(flagsType, flags));
  fields.push_back(getAddress(get(pointee)));
  if (owner)
    fields.push_back(getAddress(get(module.ast.getCanonicalTagType(owner))));
}

llvm::StringRef TypeInfos::addDetails(QualType type, Fields &fields) {
  switch (type->getTypeClass()) {
  case Type::Builtin:
  case Type::BitInt:
  case Type::Complex:
  case Type::Vector:
  case Type::ExtVector:
  case Type::Atomic:
    return "__fundamental_type_info";
  case Type::ConstantArray:
  case Type::IncompleteArray:
  case Type::VariableArray:
    return "__array_type_info";
  case Type::FunctionProto:
    return "__function_type_info";
  case Type::Enum:
    return "__enum_type_info";
  case Type::Record:
    return addBases(type->getAsCXXRecordDecl(), fields);
  case Type::Pointer:
    addPointee(type, fields);
    return "__pointer_type_info";
  case Type::MemberPointer:
    addPointee(type, fields);
    return "__pointer_to_member_type_info";
  default:
    module.unsupported(module.current,
                       "type information for '" + type.getAsString() + "'");
    return "__fundamental_type_info";
  }
}

/// On Apple's arm64, libraries do not share the information that any of them
/// may define. The top bit of the name's address says to compare the text.
static bool isComparedByName(ModuleGen &module, QualType type,
                             LinkageKind linkage) {
  return module.target.getCXXABI().getKind() == TargetCXXABI::AppleARM64 &&
         isShared(linkage) && type->getVisibility() == DefaultVisibility;
}

static LinkageInfo getVisibility(ModuleGen &module, QualType type,
                                 LinkageKind linkage) {
  LinkageInfo info = type->getLinkageAndVisibility();
  // An explicit instantiation has to export what other files leave to it.
  if (isComparedByName(module, type, linkage) && isDiscardable(linkage))
    info.mergeVisibility(HiddenVisibility, /*newExplicit=*/true);
  return info;
}

Symbol TypeInfos::addName(QualType type, LinkageKind linkage) {
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    module.symbols.getMangler().mangleCXXRTTIName(type, stream);
  });
  llvm::StringRef text = llvm::StringRef(name).drop_front(strlen("_ZTS"));
  auto array =
      cir::ArrayType::get(module.types.get(module.ast.CharTy), text.size() + 1);
  cir::GlobalOp op = module.symbols.addGlobal(name, array, module.op.getLoc());
  op.setConstant(true);
  op.setAlignment(1);
  op.setInitialValueAttr(getBytesConstant(array, text));
  setLinkage(module, op, linkage, getVisibility(module, type, linkage));
  return getSymbol(op);
}

Symbol TypeInfos::get(QualType type) {
  Qualifiers ignored;
  type = module.ast.getUnqualifiedArrayType(type.getCanonicalType(), ignored)
             .getCanonicalType();
  if (Symbol symbol = known.lookup(type.getTypePtr()); symbol.op)
    return symbol;
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    module.symbols.getMangler().mangleCXXRTTI(type, stream);
  });
  // Two types of one mangled name share their information.
  if (Symbol symbol = module.symbols.lookup(name);
      symbol.op && !symbol.isProvisional)
    return symbol;
  cir::GlobalOp op =
      module.symbols.addGlobal(name, pointerType, module.op.getLoc());
  op.setConstant(true);
  if (isDefinedElsewhere(type)) {
    setLinkage(module, op, LinkageKind::ExternalLinkage,
               type->getLinkageAndVisibility(),
               /*isDefined=*/false);
    return known[type.getTypePtr()] = getSymbol(op);
  }

  LinkageKind linkage = getLinkage(type);
  int64_t mark = isComparedByName(module, type, linkage) ? INT64_MIN : 0;
  Fields fields = {nullptr, getAddress(addName(type, linkage), mark)};
  llvm::StringRef kind = addDetails(type, fields);
  Symbol vtable = module.symbols.getRuntimeVariable(
      ("_ZTVN10__cxxabiv1" + llvm::Twine(kind.size()) + kind + "E").str(),
      cir::ArrayType::get(pointerType, 0));
  fields[0] = getAddress(vtable, 2 * module.types.layout.getSize(pointerType));
  auto members = llvm::map_to_vector(fields, [](mlir::Attribute field) {
    return mlir::cast<TypedAttr>(field).getType();
  });
  auto record = cir::StructType::get(module.context, {members, {}});
  op.setSymType(record);
  op.setAlignment(module.types.layout.getAlign(pointerType).value());
  op.setInitialValueAttr(
      cir::ConstRecordAttr::get(record, module.attrs.getArrayAttr(fields)));
  setLinkage(module, op, linkage, getVisibility(module, type, linkage));
  return known[type.getTypePtr()] = getSymbol(op);
}

void TypeInfos::noteVTable(const CXXRecordDecl *decl) {
  // By convention, the file with this class's table has the fundamental types.
  const auto *space = dyn_cast<NamespaceDecl>(decl->getDeclContext());
  if (!space || space->getName() != "__cxxabiv1" ||
      decl->getName() != "__fundamental_type_info")
    return;
  isEmittingFundamentals = true;
  for (QualType type : getFundamentalTypes(module.ast)) {
    get(type);
    get(module.ast.getPointerType(type));
    get(module.ast.getPointerType(type.withConst()));
  }
  isEmittingFundamentals = false;
}

int64_t CIRGen::getOffsetHint(ASTContext &ast, const CXXRecordDecl *source,
                              const CXXRecordDecl *target) {
  constexpr int64_t noHint = -1, notPublicBase = -2, severalPublicBases = -3;
  CXXBasePaths paths(/*FindAmbiguities=*/true, /*RecordPaths=*/true,
                     /*DetectVirtual=*/false);
  if (!target->isDerivedFrom(source, paths))
    return notPublicBase;
  int64_t hint = notPublicBase;
  for (const CXXBasePath &path : paths) {
    if (path.Access != AS_public)
      continue;
    CharUnits offset;
    for (const CXXBasePathElement &step : path) {
      if (step.Base->isVirtual())
        return noHint;
      offset +=
          ast.getASTRecordLayout(step.Class)
              .getBaseClassOffset(step.Base->getType()->getAsCXXRecordDecl());
    }
    hint = hint == notPublicBase ? offset.getQuantity() : severalPublicBases;
  }
  return hint;
}
