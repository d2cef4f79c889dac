//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Local variables and parameters: their storage, first values and cleanups.
//
//===----------------------------------------------------------------------===//

#include "Declarations.h"
#include "Annotations.h"
#include "CXX/Classes.h"
#include "CXX/Objects.h"
#include "Debug/DebugInfo.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "HLSL/Shader.h"
#include "Itanium/StaticObjects.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"
#include "OpenMP.h"
#include "Statements.h"
#include "VariableLengths.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Initial values
//===----------------------------------------------------------------------===//

/// Writes NaNs over the floats in the object at \p address.
static void fillFloats(FunctionGen &f, Address address, QualType type) {
  Builder &builder = f.builder;
  QualType element = f.ast.getBaseElementType(type);
  if (element->hasFloatingRepresentation() && !type->isIncompleteArrayType()) {
    builder.createMemSet(address, builder.getInt(builder.byteType, 0xFF),
                         getByteSize(f, type));
  } else if (const RecordDecl *record = type->getAsRecordDecl();
             record && !record->isUnion()) {
    if (const auto *derived = dyn_cast<CXXRecordDecl>(record))
      for (const CXXBaseSpecifier &base : derived->bases())
        if (!base.isVirtual())
          fillFloats(f,
                     getDirectBase(f, {address, type},
                                   base.getType()->getAsCXXRecordDecl(),
                                   /*isVirtual=*/false)
                         .address,
                     base.getType());
    for (const FieldDecl *field : record->fields())
      if (!field->isBitField() && !field->getType()->isReferenceType())
        fillFloats(f, getField(f, {address, type}, field).address,
                   field->getType());
  }
}

/// Does what `-ftrivial-auto-var-init` asks for.
static void fillUninitialized(FunctionGen &f, const VarDecl *decl,
                              Address address) {
  using Kind = LangOptions::TrivialAutoVarInitKind;
  const LangOptions &lang = f.module.lang;
  QualType type = decl->getType();
  const TagDecl *tag = type->getAsTagDecl();
  if (lang.getTrivialAutoVarInit() == Kind::Uninitialized ||
      decl->hasAttr<UninitializedAttr>() ||
      f.decl->hasAttr<NoTrivialAutoVarInitAttr>() ||
      (tag && tag->hasAttr<NoTrivialAutoVarInitAttr>()) ||
      (lang.TrivialAutoVarInitMaxSize > 0 && !type->isVariableArrayType() &&
       f.module.getSize(type) > lang.TrivialAutoVarInitMaxSize))
    return;
  bool isZero = lang.getTrivialAutoVarInit() == Kind::Zero;
  // The pattern is an address that cannot be mapped.
  int pattern = f.module.target.getMaxPointerWidth() < 64 ? 0xFF : 0xAA;
  Builder &builder = f.builder;
  if (type->isPointerType() ||
      (type->isIntegerType() && !type->isBitIntType() &&
       (isZero || !type->isBooleanType()))) {
    if (isZero)
      return emitZeroFill(f, address, type);
    unsigned width = f.ast.getTypeSize(type);
    Value bits = builder.getConstant(cir::IntAttr::get(
        f.module.types.getInt(width, false),
        llvm::APInt::getSplat(width, llvm::APInt(CHAR_BIT, pattern))));
    builder.createStore(convert(f, bits, address.getElementType()), address)
        .setIsVolatile(type.isVolatileQualified());
    return;
  }
  // Other scalars are filled by the byte, since they may have padding.
  builder.createMemSet(address,
                       builder.getInt(builder.byteType, isZero ? 0 : pattern),
                       getByteSize(f, type));
  if (!isZero)
    fillFloats(f, address, type);
}

/// Counts the scalars of \p value that are not zero, until they pass \p limit.
static unsigned countStores(mlir::Attribute value, unsigned limit) {
  mlir::Attribute parts;
  if (auto array = mlir::dyn_cast<cir::ConstArrayAttr>(value))
    parts = array.getElts();
  else if (auto record = mlir::dyn_cast<cir::ConstRecordAttr>(value))
    parts = record.getMembers();
  else
    return !cir::isZeroAttr(value);
  if (auto text = mlir::dyn_cast<mlir::StringAttr>(parts))
    return text.size();
  unsigned count = 0;
  for (mlir::Attribute part : mlir::cast<mlir::ArrayAttr>(parts))
    if ((count += countStores(part, limit)) > limit)
      break;
  return count;
}

/// Copies an aggregate's value from a constant, if it is one and that is less
/// code and data than zeros and then stores.
static bool tryCopyConstant(FunctionGen &f, const VarDecl *decl,
                            const Place &place) {
  constexpr unsigned fewStores = 6, smallSize = 32, maxSparseness = 256;
  if (!isa<InitListExpr, StringLiteral>(decl->getInit()) ||
      place.type->isVariableArrayType() || place.type.isDestructedType())
    return false;
  mlir::TypedAttr value = tryEmitConstant(f.module, decl->getInit(), place.type,
                                          /*isStatic=*/false);
  uint64_t size = f.module.getSize(place.type);
  uint64_t limit = std::max<uint64_t>(size > smallSize ? fewStores : 0,
                                      size / maxSparseness);
  if (!value || countStores(value, limit) <= limit)
    return false;
  checkNullIsZero(f.module, place.type, decl->getLocation());
  Symbol constant = f.module.literals.addConstant(
      value, place.address.align,
      "__const." + f.op.getSymName() + "." + decl->getName());
  copy(f, place,
       {{f.getAddress(constant), place.address.align},
        place.type,
        {nullptr, 0, true}});
  return true;
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

static Value allocateArray(FunctionGen &f, const VarDecl *decl,
                           llvm::Align align) {
  Builder &builder = f.builder;
  Value stack =
      builder.make<cir::StackSaveOp>(cir::PointerType::get(builder.byteType));
  f.scopes.addCleanup([&] { builder.make<cir::StackRestoreOp>({}, stack); });
  auto slot = builder.make<cir::AllocaOp>(
      cir::PointerType::get(f.getType(decl->getType())),
      getElementCount(f, decl->getType()));
  slot.setName(decl->getName());
  slot.setAlignmentAttr(builder.getAlignAttr(align));
  return slot;
}

/// Returns whether a jump may lead past \p decl, which C++ allows if that runs
/// no code.
static bool mayBeBypassed(FunctionGen &f, const VarDecl *decl) {
  const auto *construction =
      dyn_cast_or_null<CXXConstructExpr>(decl->getInit());
  if (decl->hasInit() &&
      !(construction && construction->getConstructor()->isTrivial()))
    return false;
  return containsLabel(f.decl->getBody()) ||
         llvm::any_of(f.jumpTargets, [](const JumpTarget &target) {
           return isa<SwitchStmt>(target.statement);
         });
}

static Address findStorage(FunctionGen &f, const VarDecl *decl) {
  QualType type = decl->getType();
  llvm::Align align = f.ast.getDeclAlign(decl).getAsAlign();
  if (f.isCoroutine &&
      decl == cast<CoroutineBodyStmt>(f.decl->getBody())->getPromiseDecl())
    return f.locals.lookup(decl);
  if (decl->isNRVOVariable() && f.module.lang.ElideConstructors &&
      !decl->hasAttr<CleanupAttr>())
    return f.result;
  if (type->isVariableArrayType())
    return {allocateArray(f, decl, align), align};
  bool isParameter = isa<ParmVarDecl>(decl);
  bool checksScope = f.module.opts.SanitizeAddressUseAfterScope ||
                     f.module.lang.Sanitize.hasOneOf(SanitizerKind::Memory |
                                                     SanitizerKind::HWAddress);
  bool isScoped =
      !isParameter && (f.marksLifetimes() ||
                       (checksScope && !f.module.opts.DisableLifetimeMarkers));
  bool isExact = isScoped && f.needsExactLifetime() && !mayBeBypassed(f, decl);
  cir::AllocaOp slot = f.scopes.addSlot(f.getType(type), align, decl->getName(),
                                        isScoped && !isExact);
  if (isExact)
    f.scopes.beginLifetime(slot);
  slot.setInit(isParameter || decl->hasInit());
  slot.setConstant(type.isConstQualified());
  return {slot, align};
}

static Address allocate(FunctionGen &f, const VarDecl *decl) {
  Address address = findStorage(f, decl);
  if (f.module.debug)
    f.module.debug->describeLocal(f, address.pointer, decl);
  annotateLocal(f, address.pointer, decl);
  return address;
}

static void addCleanup(FunctionGen &f, const CleanupAttr *attr, Address address,
                       bool isReference) {
  const FunctionDecl *callee = attr->getFunctionDecl();
  QualType parameter = callee->getParamDecl(0)->getType();
  auto emit = [&] {
    // The function gets the address of what a reference refers to.
    Value pointer = f.builder.createBitcast(
        isReference ? f.builder.createLoad(address) : address.pointer,
        f.getType(parameter));
    emitCallOf(f, f.module.symbols.get(callee),
               callee->getType()->castAs<FunctionType>(), callee,
               Argument{pointer, parameter});
  };
  f.scopes.addCleanup(emit, f.module.unwindsThrough(attr->getLocation()));
}

/// Keeps a small variable in sight of a debugger until its block ends, for
/// `-Og` and `-fextend-variable-liveness`.
static void extendLiveness(FunctionGen &f, const VarDecl *decl,
                           const Place &place) {
  if (f.module.opts.getExtendVariableLiveness() !=
          CodeGenOptions::ExtendVariableLivenessKind::All ||
      !f.module.optimizes() || !place.type->isScalarType() ||
      place.isVolatile() || decl->hasAttr<NoDebugAttr>() ||
      f.decl->hasAttr<OptimizeNoneAttr>())
    return;
  f.scopes.addCleanup([&] {
    // It may have no value yet, which a load of a bool would promise.
    Address address = place.type->isBooleanType()
                          ? f.builder.retype(place.address, f.builder.byteType)
                          : place.address;
    f.builder.createIntrinsic("fake.use", {},
                              Value(f.builder.createLoad(address)));
  });
}

/// A variable that is the function's result dies unless it is returned.
static void destroyUnlessReturned(FunctionGen &f, const VarDecl *decl) {
  Address flag = f.returnedFlags[decl] = f.scopes.addFlag("nrvo");
  f.scopes.setFlag(flag, false);
  QualType type = decl->getType();
  f.scopes.push(
      [&f, flag, type] {
        auto destroy = [&] { emitDestroy(f, f.result, type); };
        f.builder.createIf(
            f.builder.createUnary<cir::NotOp>(f.builder.createLoad(flag)),
            destroy);
        if (f.hasResult)
          f.builder.createIf(f.builder.createLoad(flag),
                             [&] { f.scopes.setFlag(f.hasResult, true); });
      },
      cir::CleanupKind::Normal);
  pushDestroy(f, f.result, type, cir::CleanupKind::EH);
}

void CIRGen::emitLocal(FunctionGen &f, const VarDecl *decl,
                       llvm::function_ref<void(const Place &)> initialize) {
  if (decl->hasAttr<BlocksAttr>())
    return f.module.unsupported(decl->getLocation(), "a '__block' variable");
  f.module.attributes.check(decl);
  Place place(allocate(f, decl), decl->getType());
  f.locals[decl] = place.address;
  initialize(place);
  if (decl->needsDestruction(f.ast)) {
    if (place.address.pointer == f.result.pointer)
      destroyUnlessReturned(f, decl);
    else
      pushDestroy(f, place.address, place.type);
  }
  if (const auto *cleanup = decl->getAttr<CleanupAttr>())
    addCleanup(f, cleanup, place.address, place.type->isReferenceType());
  extendLiveness(f, decl, place);
}

/// Stores the value of a variable that C++ has initialised at compile time. Its
/// initialiser could tell that from being run.
static bool tryStoreEvaluated(FunctionGen &f, const VarDecl *decl,
                              const Place &place) {
  if (!f.module.lang.CPlusPlus ||
      !(decl->isConstexpr() || decl->mightBeUsableInConstantExpressions(f.ast)))
    return false;
  const APValue *evaluated = decl->evaluateValue();
  mlir::TypedAttr value =
      evaluated ? tryEmitConstant(f.module, *evaluated, place.type) : nullptr;
  if (value)
    store(f, f.builder.getConstant(value), place, /*isInit=*/true);
  return !!value;
}

static void initializeLocal(FunctionGen &f, const VarDecl *decl,
                            const Place &place) {
  const Expr *init = decl->getInit();
  if (!f.builder.isReachable() && !(init && containsLabel(init)))
    return;
  if (init && (tryStoreEvaluated(f, decl, place) ||
               (isAggregate(place.type) && tryCopyConstant(f, decl, place))))
    return;
  // An initialiser may read the object, and may leave padding as it is.
  fillUninitialized(f, decl, place.address);
  FullExpression scope(f);
  if (init)
    emitInit(f, init, place);
}

void CIRGen::emitDeclaration(FunctionGen &f, const Decl *decl) {
  At at(f, decl->getLocation());
  f.module.current = decl->getLocation();
  if (f.module.debug)
    f.module.debug->noteDeclaration(decl);
  if (const auto *alias = dyn_cast<TypedefNameDecl>(decl))
    return emitLengths(f, alias->getUnderlyingType());
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (!variable) {
    if (!isa<TypeDecl, FunctionDecl, LabelDecl, StaticAssertDecl, EmptyDecl,
             BaseUsingDecl, UsingPackDecl, UsingDirectiveDecl,
             NamespaceAliasDecl>(decl) &&
        !isIdleDirective(f.module, decl))
      f.module.unsupported(decl->getLocation(),
                           llvm::Twine("the declaration '") +
                               decl->getDeclKindName() + "'");
    return;
  }
  emitVariable(f, variable);
  emitBindings(f, variable);
}

void CIRGen::emitVariable(FunctionGen &f, const VarDecl *decl) {
  if (decl->hasExternalStorage())
    return;
  if (f.module.shader)
    return hlsl::emitVariable(f, decl);
  emitLengths(f, decl->getType());
  if (!decl->isStaticLocal())
    emitLocal(f, decl,
              [&](const Place &place) { initializeLocal(f, decl, place); });
  else if (f.module.lang.CPlusPlus)
    f.module.staticObjects->emitLocal(f, decl);
  else
    f.module.symbols.get(decl);
}

void CIRGen::emitBindings(FunctionGen &f, const VarDecl *decl) {
  if (const auto *parts = dyn_cast<DecompositionDecl>(decl))
    for (const BindingDecl *binding : parts->flat_bindings())
      if (const VarDecl *holder = binding->getHoldingVar())
        emitDeclaration(f, holder);
}

void CIRGen::emitParameter(FunctionGen &f, const ParmVarDecl *decl,
                           Value value) {
  // To a debugger this is the prologue, which keeps the function's location.
  At at(f, f.module.debug ? SourceLocation() : decl->getLocation());
  value.setLoc(f.builder.loc);
  QualType type = decl->getType();
  if (f.module.classifier.isPassedInPlace(type)) {
    f.locals[decl] = {value, f.module.getAlign(type)};
    if (f.module.debug)
      f.module.debug->describeLocal(f, value, decl);
    return;
  }
  Place place(f.locals[decl] = allocate(f, decl), decl->getType());
  // A parameter of a K&R function arrives promoted.
  if (!isAggregate(place.type))
    value = convert(f, value, place.address.getElementType());
  store(f, value, place, /*isInit=*/true);
  if (type.isDestructedType() && decl->isDestroyedInCallee())
    pushDestroy(f, place.address, type);
}
