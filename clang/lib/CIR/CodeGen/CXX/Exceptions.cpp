//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the throwing and catching of exceptions.
//
//===----------------------------------------------------------------------===//

#include "Exceptions.h"
#include "Debug/DebugInfo.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Function/Declarations.h"
#include "Function/Statements.h"
#include "Itanium/TypeInfos.h"
#include "Module/Linkage.h"
#include "Profile/FunctionProfile.h"

using namespace clang;
using namespace clang::CIRGen;

using cir::CleanupKind;

static bool unwinds(FunctionGen &f) {
  return f.module.lang.Exceptions && !f.module.lang.IgnoreExceptions;
}

static void createThrow(FunctionGen &f, Value object = {}, QualType type = {}) {
  auto op = f.builder.make<cir::ThrowOp>({}, llvm::ArrayRef(&object, !!object));
  if (object)
    op.setTypeInfoAttr(f.module.typeInfos->get(type).name);
  if (object && type.isDestructedType())
    op.setDtorAttr(
        f.module.symbols.get(type->getAsCXXRecordDecl()->getDestructor()).name);
  f.scopes.noteThrow();
  f.builder.make<cir::UnreachableOp>();
}

void CIRGen::emitThrow(FunctionGen &f, const CXXThrowExpr *e) {
  const Expr *operand = e->getSubExpr();
  if (!operand)
    return createThrow(f);
  QualType type = operand->getType().getUnqualifiedType();
  auto memory =
      f.builder.make<cir::AllocExceptionOp>(f.module.types.getPointerTo(type));
  memory.setSize(f.module.getSize(type));
  Value object = memory;
  CleanupHandle release = f.scopes.push(
      [&f, object] { f.builder.make<cir::FreeExceptionOp>({}, object); });
  emitInit(f, operand,
           {{object, f.ast.getExnObjectAlignment().getAsAlign()}, type});
  f.scopes.deactivate(release);
  createThrow(f, object, type);
}

//===----------------------------------------------------------------------===//
// Handlers
//===----------------------------------------------------------------------===//

static mlir::Attribute getClause(FunctionGen &f, QualType caught) {
  if (caught.isNull())
    return f.builder.getUnitAttr();
  return cir::GlobalViewAttr::get(
      cir::PointerType::get(f.builder.byteType),
      f.module.typeInfos->get(caught.getNonReferenceType()).name,
      mlir::ArrayAttr(), 0);
}

/// Adds a `cir.try` whose body is yet to be given.
static cir::TryOp createTry(FunctionGen &f,
                            llvm::ArrayRef<mlir::Attribute> clauses) {
  auto op = f.builder.make<cir::TryOp>({}, {}, 1 + clauses.size());
  op.setClausesAttr(f.builder.getArrayAttr(clauses));
  f.scopes.stopsExceptions = true;
  return op;
}

/// Goes on in \p handler, and returns its token.
static Value openHandler(FunctionGen &f, mlir::Region &handler) {
  f.builder.openRegion(handler);
  return handler.addArgument(cir::EHTokenType::get(f.module.context),
                             f.builder.loc);
}

/// Ends the program if an exception gets to \p handler.
static void emitTermination(FunctionGen &f, mlir::Region &handler) {
  Value token = openHandler(f, handler);
  f.builder.make<cir::EHTerminateOp>({}, token);
  f.builder.make<cir::UnreachableOp>();
  f.builder.closeRegion();
  f.scopes.mayTerminate = true;
}

/// Emits a region, and returns it if anything in it may throw.
static cir::ScopeOp emitThrowing(FunctionGen &f,
                                 llvm::function_ref<void()> emit) {
  unsigned before = f.scopes.getNumThrows();
  auto scope = f.builder.make<cir::ScopeOp>({}, {}, 1);
  f.builder.openRegion(scope.getScopeRegion());
  emit();
  f.builder.closeRegion();
  return unwinds(f) && f.scopes.getNumThrows() != before ? scope : nullptr;
}

static cir::TryOp replaceByTry(FunctionGen &f, cir::ScopeOp scope,
                               llvm::ArrayRef<mlir::Attribute> clauses) {
  cir::TryOp op = createTry(f, clauses);
  op.getBody().takeBody(scope.getScopeRegion());
  scope.erase();
  return op;
}

/// Starts to handle the exception, until the end of the block. \p caught is
/// null for `catch (...)`.
static Value beginCatch(FunctionGen &f, Value token, QualType caught) {
  Value object =
      f.builder.make<cir::BeginCatchOp>(f.builder.voidPtrType, token);
  // The object may be of a derived class, whose destructor throws.
  bool mayThrow = (caught.isNull() || caught->isRecordType()) &&
                  !f.module.lang.AssumeNothrowExceptionDtor;
  f.scopes.push([&f, mayThrow] {
    f.builder.make<cir::EndCatchOp>().setNothrow(!mayThrow);
    if (mayThrow)
      f.scopes.noteThrow();
  });
  return object;
}

/// Returns the size of `_Unwind_Exception`, which the thrown object follows.
static int64_t getHeaderSize(const TargetInfo &target) {
  const llvm::Triple &triple = target.getTriple();
  if (triple.getDefaultExceptionHandling() == llvm::ExceptionHandling::ARM)
    return 88;
  if (triple.getDefaultExceptionHandling() == llvm::ExceptionHandling::WinEH)
    return triple.isArch64Bit() ? 64 : 48;
  return triple.isMIPS32() ? 24 : 32;
}

/// Of a thrown pointer, `cir.begin_catch` gives the value and not the address.
static Value findCaughtPointer(FunctionGen &f, Value token, Value value,
                               QualType type) {
  Builder &builder = f.builder;
  // The object is beyond the header.
  llvm::SaveAndRestore restore(builder.pointersWrap, true);
  if (!type->getPointeeType()->isRecordType())
    return builder
        .createByteOffset(
            {builder.make<cir::EHHeaderOp>(builder.voidPtrType, token), {}},
            getHeaderSize(f.module.target))
        .pointer;
  // It may have been moved to a base, so it is not the one that was thrown.
  Address copy = f.createTemporary(type, "exn.byref.tmp");
  builder.createStore(builder.createBitcast(value, copy.getElementType()),
                      copy);
  return copy.pointer;
}

static void initializeParameter(FunctionGen &f, const VarDecl *decl,
                                Value token, const Place &dest) {
  Builder &builder = f.builder;
  QualType type = dest.type.getNonReferenceType();
  auto getObject = [&](Value pointer) {
    return getReferent(
        f, builder.createBitcast(pointer, f.module.types.getPointerTo(type)),
        type.getUnqualifiedType());
  };
  // The exception is not yet caught while it is copied, and the copy may not
  // throw.
  if (const Expr *init = decl->getInit(); init && type->isRecordType()) {
    const auto *full = dyn_cast<ExprWithCleanups>(init);
    const auto *construction =
        cast<CXXConstructExpr>(full ? full->getSubExpr() : init);
    f.opaquePlaces[cast<OpaqueValueExpr>(
        construction->getArg(0)->IgnoreImpCasts())] =
        getObject(builder.make<cir::EHObjectOp>(builder.voidPtrType, token));
    if (cir::ScopeOp scope = emitThrowing(f, [&] {
          FullExpression temporaries(f);
          emitInit(f, init, dest);
        }))
      emitTermination(
          f, replaceByTry(f, scope, getClause(f, {})).getHandlers().front());
    beginCatch(f, token, type);
    return;
  }
  Value value = beginCatch(f, token, type);
  if (dest.type->isReferenceType()) {
    if (type->isPointerType())
      value = findCaughtPointer(f, token, value, type);
  } else if (isAggregate(type)) {
    return copy(f, dest, getObject(value));
  } else if (!type->isPointerType() && !type->isNullPtrType()) {
    value = builder.createLoad(getObject(value).address);
  }
  store(f, convert(f, value, dest.address.getElementType()), dest,
        /*isInit=*/true);
}

void CIRGen::emitCatchAll(FunctionGen &f, llvm::function_ref<void()> emitBody,
                          llvm::function_ref<void()> emitHandler) {
  auto inBlock = [&](llvm::function_ref<void()> emit) {
    f.scopes.enter(/*ownsRegion=*/true);
    emit();
    f.scopes.leave();
  };
  cir::ScopeOp scope = emitThrowing(f, [&] { inBlock(emitBody); });
  if (!scope)
    return;
  Value token = openHandler(
      f, replaceByTry(f, scope, getClause(f, {})).getHandlers().front());
  inBlock([&] {
    beginCatch(f, token, {});
    emitHandler();
  });
  f.builder.closeRegion();
}

void CIRGen::emitTry(FunctionGen &f, const CXXTryStmt *s,
                     llvm::function_ref<void()> emitBody, bool rethrows) {
  cir::ScopeOp scope = emitThrowing(f, emitBody);
  if (!scope)
    return;
  auto handlers =
      llvm::map_to_vector(llvm::seq(s->getNumHandlers()),
                          [&](unsigned i) { return s->getHandler(i); });
  cir::TryOp op = replaceByTry(
      f, scope, llvm::map_to_vector(handlers, [&](const CXXCatchStmt *handler) {
        return getClause(f, handler->getCaughtType());
      }));
  for (auto [handler, region] : llvm::zip_equal(handlers, op.getHandlers())) {
    DebugBlock block(f.module.debug.get(), handler);
    At at(f, handler->getBeginLoc());
    Value token = openHandler(f, region);
    f.scopes.enter(/*ownsRegion=*/true);
    if (const VarDecl *decl = handler->getExceptionDecl())
      emitLocal(f, decl, [&](const Place &dest) {
        initializeParameter(f, decl, token, dest);
      });
    else
      beginCatch(f, token, {});
    countRegion(f, handler);
    emitStatement(f, handler->getHandlerBlock());

    f.moveTo(handler->getEndLoc());
    if (rethrows && f.builder.isReachable())
      createThrow(f);
    f.scopes.leave();
    f.builder.closeRegion();
  }
  // As in stock Clang, a `try` that needs no handlers is not counted.
  countRegion(f, s);
}

//===----------------------------------------------------------------------===//
// Whole functions
//===----------------------------------------------------------------------===//

void CIRGen::enforceExceptionSpec(FunctionGen &f) {
  const auto *type = f.decl->getType()->getAs<FunctionProtoType>();
  if (!f.module.lang.CXXExceptions || !unwinds(f) || !f.scopes.getNumThrows() ||
      !type)
    return;
  // From C++17 on, `throw()` is `noexcept`.
  bool hasList = type->getExceptionSpecType() == EST_Dynamic ||
                 (type->getExceptionSpecType() == EST_DynamicNone &&
                  !f.module.lang.CPlusPlus17);
  if (!hasList && !isNothrow(type))
    return;
  mlir::Attribute clause = getClause(f, {});
  if (hasList)
    clause = f.builder.getArrayAttr(llvm::map_to_vector(
        type->exceptions(), [&](QualType t) { return getClause(f, t); }));

  mlir::Block &body = f.op.front();
  auto first = llvm::find_if_not(body, llvm::IsaPred<cir::AllocaOp>);
  auto statements = std::make_unique<mlir::Block>();
  statements->getOperations().splice(statements->end(), body.getOperations(),
                                     first, body.end());
  f.builder.resume(body);
  cir::TryOp op = createTry(f, clause);
  op.getBody().push_back(statements.release());
  if (hasList) {
    Value token = openHandler(f, op.getHandlers().front());
    f.builder.make<cir::EHUnexpectedOp>({}, token);
    f.builder.make<cir::UnreachableOp>();
    f.builder.closeRegion();
  } else {
    emitTermination(f, op.getHandlers().front());
  }
  f.builder.make<cir::UnreachableOp>();
}

/// Returns the function that ends the program over an exception.
static Symbol getTerminate(ModuleGen &module) {
  constexpr llvm::StringLiteral name = "__clang_call_terminate";
  if (Symbol known = module.symbols.lookup(name); known.op)
    return known;
  ASTContext &ast = module.ast;
  Helper helper = declareHelper(
      module, name,
      module.getRuntimeType(ast.VoidTy, {ast.VoidPtrTy}, /*isNothrow=*/true));
  LinkageInfo hidden;
  hidden.mergeVisibility(HiddenVisibility, /*newExplicit=*/true);
  setLinkage(module, helper.getOp(), LinkageKind::LinkOnceODRLinkage, hidden);
  defineHelper(module, helper, [&](FunctionGen &f) {
    // The terminate handler can then tell which exception it was.
    emitRuntimeCall(f, "__cxa_begin_catch", ast.VoidPtrTy,
                    Argument{f.op.getArgument(0), ast.VoidPtrTy},
                    /*isNothrow=*/true);
    emitRuntimeCall(f, "_ZSt9terminatev", ast.VoidTy, {}, /*isNothrow=*/true);
    f.builder.make<cir::UnreachableOp>();
  });
  helper.getOp().setInlineKind(cir::InlineKind::NoInline);
  helper.getOp()->setDiscardableAttr("noreturn", module.attrs.getUnitAttr());
  return helper.symbol;
}

void CIRGen::finishExceptions(FunctionGen &f) {
  if (!unwinds(f) || !f.scopes.getNumThrows() || !f.scopes.stopsExceptions)
    return;
  bool usesSEH = f.module.target.getTriple().getDefaultExceptionHandling() ==
                 llvm::ExceptionHandling::WinEH;
  FunctionProtoType::ExtProtoInfo info;
  info.Variadic = true;
  f.op.setPersonalityAttr(
      f.module.symbols
          .getRuntimeFunction(usesSEH ? "__gxx_personality_seh0"
                                      : "__gxx_personality_v0",
                              f.ast.getFunctionType(f.ast.IntTy, {}, info))
          .name);
  if (f.scopes.mayTerminate)
    f.op.setTerminateAttr(getTerminate(f.module).name);
}
