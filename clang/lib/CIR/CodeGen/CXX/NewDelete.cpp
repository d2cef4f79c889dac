//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Allocates and frees objects. In front of an array whose length `delete[]`
// will need lies a cookie that holds it.
//
//===----------------------------------------------------------------------===//

#include "NewDelete.h"
#include "Arrays.h"
#include "Checks/Checks.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Function/VariableLengths.h"
#include "Methods.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;

/// The optimiser may remove the calls that the language makes, but not those
/// that the program spells out.
static Value callAllocator(FunctionGen &f, const FunctionDecl *function,
                           ArgumentList args) {
  Value result = createCall(f, getCallee(f, function), std::move(args));
  if (function->isReplaceableGlobalAllocationFunction())
    f.module.addLLVMAttr(f.lastCall, "builtin");
  return result;
}

Value CIRGen::emitAllocatorCall(FunctionGen &f, const CallExpr *e,
                                bool isDelete) {
  QualType type = e->getCallee()->getType();
  ArgumentList args;
  args.emit(f, {e->getArgs(), e->getNumArgs()}, type->castAs<FunctionType>(),
            nullptr);
  DeclarationName name =
      f.ast.DeclarationNames.getCXXOperatorName(isDelete ? OO_Delete : OO_New);
  // Sema has given the callee the type of the operator that it chose.
  for (const NamedDecl *decl : f.ast.getTranslationUnitDecl()->lookup(name))
    if (const auto *function = dyn_cast<FunctionDecl>(decl);
        function && f.ast.hasSameType(function->getType(), type))
      return callAllocator(f, function, std::move(args));
  return f.unsupported(e, "this call of an allocation function");
}

static Value getAlignment(FunctionGen &f, QualType type) {
  return f.getSize(
      f.ast.getTypeAlignIfKnown(type, /*NeedsPreferredAlignment=*/true) /
      CHAR_BIT);
}

void CIRGen::emitDeallocation(FunctionGen &f,
                              const Deallocation &deallocation) {
  const auto &[function, pointer, type, size] = deallocation;
  UsualDeleteParams wanted = function->getUsualDeleteParams();
  if (isTypeAwareAllocation(wanted.TypeAwareDelete))
    return f.module.unsupported(f.module.current,
                                "a type-aware 'operator delete'");
  llvm::ArrayRef<QualType> parameters =
      function->getType()->castAs<FunctionProtoType>()->getParamTypes();
  ArgumentList args;
  args.add(pointer, parameters.consume_front());
  if (wanted.DestroyingDelete)
    args.add(f.builder.getZero(f.getType(parameters.front())),
             parameters.front());
  parameters = parameters.drop_front(wanted.DestroyingDelete);
  if (wanted.Size)
    args.add(size ? size : f.getSize(f.module.getSize(type)),
             parameters.consume_front());
  if (isAlignedAllocation(wanted.Alignment))
    args.add(getAlignment(f, type), parameters.consume_front());
  callAllocator(f, function, std::move(args));
}

namespace {

/// What lies in front of an array. Arm's has the size of an element too.
struct Cookie {
  Cookie() = default;
  Cookie(FunctionGen &f, QualType element) {
    uint64_t word = f.module.getSize(f.ast.getSizeType());
    hasElementSize =
        llvm::is_contained({TargetCXXABI::GenericARM, TargetCXXABI::AppleARM64},
                           f.module.target.getCXXABI().getKind());
    size = std::max<uint64_t>(word << hasElementSize,
                              f.ast.getTypeAlignInChars(element).getQuantity());
    countOffset = hasElementSize ? word : size - word;
  }

  uint64_t size = 0, countOffset = 0;
  bool hasElementSize = false;
};

} // namespace

static Address getWord(FunctionGen &f, Address start, uint64_t offset) {
  return f.builder.retype(f.builder.createByteOffset(start, offset),
                          f.module.types.sizeType);
}

/// AddressSanitizer reports any other access to the length of an array.
static bool isGuarded(FunctionGen &f, const Cookie &cookie) {
  return f.module.lang.Sanitize.has(SanitizerKind::Address) &&
         !cookie.hasElementSize;
}

static Value getByteCount(FunctionGen &f, Value count, QualType element,
                          const Cookie &cookie) {
  Value bytes = f.builder.createBinary<cir::MulOp>(
      count, f.getSize(f.module.getSize(element)));
  return cookie.size
             ? f.builder.createBinary<cir::AddOp>(bytes, f.getSize(cookie.size))
             : bytes;
}

//===----------------------------------------------------------------------===//
// new
//===----------------------------------------------------------------------===//

namespace {

class NewGen {
public:
  NewGen(FunctionGen &f, const CXXNewExpr *e);

  Value emit();

private:
  void emitSize();
  Address allocate();
  void pushRelease(Address memory);
  Value initialize(Address memory);
  void initializeArray(const Elements &elements);

  FunctionGen &f;
  Builder &builder;
  const CXXNewExpr *e;
  const QualType type;
  const Expr *init;
  Cookie cookie;
  Value count, size;
  /// The arguments after the size.
  ArgumentList placement;
  std::optional<CleanupHandle> release;
};

} // namespace

NewGen::NewGen(FunctionGen &f, const CXXNewExpr *e)
    : f(f), builder(f.builder), e(e), type(e->getAllocatedType()),
      init(e->getInitializer()) {
  if (const auto *parenthesized = dyn_cast_or_null<CXXParenListInitExpr>(init))
    init = getAsList(f, parenthesized);
  if (const auto *list = dyn_cast_or_null<InitListExpr>(init);
      list && e->isArray() && list->isStringLiteralInit())
    init = list->getInit(0);
  if (e->isArray() &&
      !e->getOperatorNew()->isReservedGlobalPlacementOperator() &&
      (e->doesUsualArrayDeleteWantSize() || type.isDestructedType()))
    cookie = {f, type};
}

static const StringLiteral *asString(const Expr *init) {
  return init ? dyn_cast<StringLiteral>(init->IgnoreParenImpCasts()) : nullptr;
}

/// A length that is negative, too large or less than the initialiser's asks for
/// more bytes than any allocator has.
void NewGen::emitSize() {
  if (!e->isArray()) {
    size = f.getSize(f.module.getSize(type));
    return;
  }
  Value length = emitValue(f, *e->getArraySize());
  auto sizeType = mlir::cast<cir::IntType>(f.module.types.sizeType);
  auto given = mlir::dyn_cast<cir::IntType>(length.getType());
  // A negative length becomes a large one.
  unsigned width = std::max(given ? given.getWidth() : 1, sizeType.getWidth());
  bool isSigned = given && given.isSigned();
  Value wide =
      builder.createIntCast(length, f.module.types.getInt(width, false));
  uint64_t most = (llvm::maxUIntN(sizeType.getWidth()) - cookie.size) /
                  std::max<uint64_t>(f.module.getSize(type), 1);
  if (isSigned)
    most = std::min(most, uint64_t(llvm::maxIntN(std::min(width, 64U))));
  auto compare = [&](cir::CmpOpKind kind, uint64_t bound) {
    return builder.createCompare(
        kind, wide,
        builder.getConstant(
            cir::IntAttr::get(wide.getType(), llvm::APInt(width, bound))));
  };
  Value isInvalid = compare(cir::CmpOpKind::gt, most);
  uint64_t least = 0;
  if (const StringLiteral *text = asString(init))
    least = f.ast.getAsConstantArrayType(text->getType())->getZExtSize();
  else if (const auto *list = dyn_cast_or_null<InitListExpr>(init))
    least = list->getNumInitsWithEmbedExpanded();
  if (least)
    isInvalid = builder.createBinary<cir::OrOp>(
        isInvalid, compare(cir::CmpOpKind::lt, least));
  count = builder.createIntCast(wide, sizeType);
  Value bytes = getByteCount(f, count, type, cookie);
  size = builder.createSelect(isInvalid, builder.getInt(sizeType, -1), bytes);
}

Address NewGen::allocate() {
  const FunctionDecl *function = e->getOperatorNew();
  const auto *prototype = function->getType()->castAs<FunctionProtoType>();
  if (function->isReservedGlobalPlacementOperator()) {
    Place where = emitPointee(f, e->getPlacementArg(0));
    return {where.address.pointer, where.isAlignedByType
                                       ? f.module.getAlign(type)
                                       : where.address.align};
  }
  if (e->passAlignment())
    placement.add(getAlignment(f, type), prototype->getNumParams() > 1
                                             ? prototype->getParamType(1)
                                             : f.ast.getSizeType());
  placement.emit(f,
                 {const_cast<CXXNewExpr *>(e)->getPlacementArgs(),
                  e->getNumPlacementArgs()},
                 prototype, function, nullptr, e->getNumImplicitArgs());
  placement = placement.handOver(f);
  ArgumentList args = placement;
  args.prepend(size, f.ast.getSizeType());
  return {callAllocator(f, function, std::move(args)), f.module.getAlign(type)};
}

/// If the initialiser throws, the matching `operator delete` gets the memory.
void NewGen::pushRelease(Address memory) {
  const FunctionDecl *function = e->getOperatorDelete();
  if (!function || !init || function->isReservedGlobalPlacementOperator() ||
      e->getOperatorNew()->isReservedGlobalPlacementOperator())
    return;
  if (!e->getNumPlacementArgs()) {
    Deallocation deallocation = {function, memory.pointer, type, size};
    release = f.scopes.push(
        [&f = f, deallocation] { emitDeallocation(f, deallocation); },
        cir::CleanupKind::EH);
    return;
  }
  ArgumentList args = placement;
  args.prepend(memory.pointer, f.ast.VoidPtrTy);
  release = f.scopes.push(
      [&f = f, function, args] { callAllocator(f, function, args); },
      cir::CleanupKind::EH);
}

void NewGen::initializeArray(const Elements &elements) {
  auto zeroAll = [&] {
    if (f.module.types.isZeroInitializable(type))
      builder.createMemSet(elements.first, builder.getZero(builder.byteType),
                           getByteCount(f, count, type, {}));
    else
      fillElements(f, elements,
                   [&](const Place &element) { emitZeroFill(f, element); });
  };
  if (const auto *list = dyn_cast<InitListExpr>(init))
    return emitElementList(f, list, elements, /*isAllocated=*/true);
  if (const auto *construction = dyn_cast<CXXConstructExpr>(init)) {
    if (!construction->getConstructor()->isTrivial())
      fillElements(f, flatten(f, elements), [&](const Place &element) {
        emitConstruction(f, construction, element);
      });
    else if (construction->requiresZeroInitialization())
      zeroAll();
    return;
  }
  const StringLiteral *text = asString(init);
  if (!text && !isa<ImplicitValueInitExpr>(init))
    return f.module.unsupported(init->getExprLoc(),
                                "this initializer of a new array");
  zeroAll();
  if (text)
    emitInit(f, text,
             {builder.retype(elements.first, f.getType(text)),
              text->getType().getUnqualifiedType()});
}

Value NewGen::initialize(Address memory) {
  pushRelease(memory);
  if (cookie.size) {
    if (cookie.hasElementSize)
      builder.createStore(f.getSize(f.module.getSize(type)),
                          getWord(f, memory, 0));
    Address word = getWord(f, memory, cookie.countOffset);
    cir::StoreOp store =
        builder.createStore(flatten(f, {memory, type, count}).count, word);
    if (isGuarded(f, cookie) &&
        (e->getOperatorNew()->isReplaceableGlobalAllocationFunction() ||
         f.module.opts.SanitizeAddressPoisonCustomArrayCookie)) {
      f.module.addMetadata(store, "nosanitize", f.module.getNode({}));
      emitRuntimeCall(f, "__asan_poison_cxx_array_cookie", f.ast.VoidTy,
                      Argument{word.pointer, f.ast.VoidPtrTy},
                      /*isNothrow=*/true);
    }
    memory = builder.createByteOffset(memory, cookie.size);
  }
  Address object = builder.retype(memory, f.getType(type));
  if (!f.sanitizers.empty()) {
    // An array may have no elements.
    llvm::SaveAndRestore restore(f.sanitizers);
    if (e->isArray())
      f.sanitizers.clear(SanitizerKind::ObjectSize);
    checkObject(f, e->getAllocatedTypeSourceInfo()->getTypeLoc().getBeginLoc(),
                Access::Construction, object.pointer, type);
  }
  if (init && e->isArray())
    initializeArray({object, type, count});
  else if (init)
    emitInit(f, init, {object, type});
  if (release)
    f.scopes.deactivate(*release);
  return builder.createBitcast(object.pointer, f.getType(e));
}

Value NewGen::emit() {
  if (isTypeAwareAllocation(e->implicitAllocationParameters().PassTypeIdentity))
    return f.unsupported(e, "a type-aware 'operator new'");
  emitLengths(f, type);
  emitSize();
  f.module.current = e->getExprLoc();
  Address memory = allocate();
  if (!e->shouldNullCheckAllocation() || (!init && !cookie.size))
    return initialize(memory);
  mlir::Type result = f.getType(e);
  return builder.createTernary(
      convert(f, memory.pointer, builder.boolType), result,
      [&] { return initialize(memory); },
      [&] { return builder.getZero(result); });
}

Value CIRGen::emitNew(FunctionGen &f, const CXXNewExpr *e) {
  return NewGen(f, e).emit();
}

//===----------------------------------------------------------------------===//
// delete
//===----------------------------------------------------------------------===//

static void pushDeallocation(FunctionGen &f, const Deallocation &deallocation) {
  f.scopes.push([&f, deallocation] { emitDeallocation(f, deallocation); });
}

static void deleteArray(FunctionGen &f, const CXXDeleteExpr *e, Address first,
                        QualType type) {
  QualType element = f.ast.getBaseElementType(type);
  if (!e->doesUsualArrayDeleteWantSize() && !element.isDestructedType())
    return emitDeallocation(f,
                            {e->getOperatorDelete(), first.pointer, element});
  Cookie cookie(f, element);
  Address memory = f.builder.createByteOffset(first, -int64_t(cookie.size));
  Address word = getWord(f, memory, cookie.countOffset);
  Value count = isGuarded(f, cookie)
                    ? emitRuntimeCall(f, "__asan_load_cxx_array_cookie",
                                      f.ast.getSizeType(),
                                      Argument{word.pointer, f.ast.VoidPtrTy},
                                      /*isNothrow=*/true)
                    : f.builder.createLoad(word);
  pushDeallocation(f, {e->getOperatorDelete(), memory.pointer, element,
                       getByteCount(f, count, element, cookie)});
  if (element.isDestructedType())
    destroyElements(
        f, {f.builder.retype(first, f.getType(element)), element, count});
}

static void deleteObject(FunctionGen &f, const CXXDeleteExpr *e, Address object,
                         QualType type) {
  const FunctionDecl *function = e->getOperatorDelete();
  const CXXDestructorDecl *destructor =
      type.isDestructedType() ? type->getAsCXXRecordDecl()->getDestructor()
                              : nullptr;
  checkObject(f, e->getExprLoc(), Access::MethodCall, object.pointer, type,
              /*mayBeNull=*/false);
  bool isKnown =
      destructor && !function->isDestroyingOperatorDelete() &&
      declaresSameEntity(destructor->getDevirtualizedMethod(
                             e->getArgument(), /*IsAppleKext=*/false),
                         destructor);
  if (!destructor || !destructor->isVirtual() || isKnown) {
    if (function->isDestroyingOperatorDelete())
      return emitDeallocation(f, {function, object.pointer, type});
    pushDeallocation(f, {function, object.pointer, type});
    return emitDestroy(f, object, type);
  }
  // The deleting destructor would call the class's own operator.
  if (e->isGlobalDelete()) {
    auto complete = f.builder.make<cir::DynamicCastOp>(f.builder.voidPtrType,
                                                       object.pointer);
    complete.setKind(cir::DynamicCastKind::Ptr);
    pushDeallocation(f, {function, complete, type});
  }
  Callee callee = getVirtualCallee(
      f, {destructor, e->isGlobalDelete() ? Dtor_Complete : Dtor_Deleting},
      object);
  createCall(f, callee, ArgumentList(getThisArgument(callee, object.pointer)));
}

void CIRGen::emitDelete(FunctionGen &f, const CXXDeleteExpr *e) {
  Address object = emitPointer(f, e->getArgument());
  f.module.current = e->getExprLoc();
  f.builder.createIf(convert(f, object.pointer, f.builder.boolType), [&] {
    FullExpression scope(f);
    QualType type = e->getDestroyedType();
    if (e->isArrayForm())
      deleteArray(f, e, object, type);
    else
      deleteObject(f, e, object, type);
  });
}
