//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits calls and `va_arg`. Arguments and results are values of their C types;
// how they are passed is only recorded here.
//
//===----------------------------------------------------------------------===//

#include "Calls.h"
#include "CXX/Library.h"
#include "CXX/Methods.h"
#include "Checks/Checks.h"
#include "Debug/DebugInfo.h"
#include "Expressions.h"
#include "Function/VariableLengths.h"
#include "HLSL/Shader.h"
#include "Itanium/Structors.h"
#include "Module/StockTables.h"
#include "Module/TargetFeatures.h"
#include "Module/TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;

/// Returns whether a call of \p type puts an argument in a YMM or ZMM register.
static bool usesWideRegister(FunctionGen &f, const FunctionProtoType *type) {
  const Signature &signature = f.module.classifier.get(type);
  for (auto [arg, source] : llvm::zip(signature.classification.getValue().args,
                                      type->getParamTypes())) {
    mlir::Type wire = arg.coercedType ? arg.coercedType : f.getType(source);
    if (arg.kind == mlir::abi::ArgKind::Direct &&
        mlir::isa<cir::VectorType>(wire) &&
        f.module.types.layout.getSize(wire) > 16)
      return true;
  }
  return false;
}

/// Returns the prototype that a call without one is made through.
static const FunctionType *inventPrototype(FunctionGen &f, const Callee &callee,
                                           llvm::ArrayRef<QualType> args) {
  // A callee that turns out to be variadic needs %al to be set on x86-64, and
  // its arguments on the stack too on VE.
  const llvm::Triple &triple = f.module.target.getTriple();
  auto function = mlir::dyn_cast_or_null<cir::FuncOp>(callee.symbol.op);
  FunctionProtoType::ExtProtoInfo info;
  info.ExtInfo = callee.type->getExtInfo();
  auto getPrototype = [&] {
    return f.ast.getFunctionType(callee.type->getReturnType(), args, info)
        ->castAs<FunctionProtoType>();
  };
  bool mayBeVariadic =
      triple.isVE() ||
      (triple.getArch() == llvm::Triple::x86_64 && !triple.isOSWindows() &&
       !triple.isUEFI() && callee.type->getCallConv() == CC_C &&
       !usesWideRegister(f, getPrototype()));
  info.Variadic = mayBeVariadic &&
                  (!function || function.getFunctionType() !=
                                    f.getType(QualType(getPrototype(), 0)));
  return getPrototype();
}

/// Has the back end check the type of a function that \p e finds by a pointer.
static void addCalleeType(FunctionGen &f, cir::CallOp op, const CallExpr *e) {
  const Expr *pointer = e->getCallee()->IgnoreParens();
  if (const auto *member = dyn_cast<BinaryOperator>(pointer);
      member && member->isPtrMemOp() && isa<CXXMemberCallExpr>(e))
    pointer = member->getRHS();
  QualType type = pointer->getType()->getPointeeType();
  if (!e->getDirectCallee() && !type.isNull() && type->isFunctionProtoType())
    op->setDiscardableAttr("cir.kcfi_type", getKCFIType(f.module, type));
}

static void addSiteAttributes(FunctionGen &f, cir::CallOp op, const Decl *decl,
                              const CallExpr *e) {
  bool isForced = f.decl->hasAttr<FlattenAttr>() &&
                  !(decl && decl->hasAttr<NoInlineAttr>());
  for (const Attr *attr : f.statementAttrs) {
    if (isa<NoInlineAttr, NoMergeAttr>(attr))
      f.module.addLLVMAttr(op,
                           isa<NoInlineAttr>(attr) ? "noinline" : "nomerge");
    isForced =
        isa<AlwaysInlineAttr>(attr) || (isForced && !isa<NoInlineAttr>(attr));
  }
  if (isForced)
    f.module.addLLVMAttr(op, "alwaysinline");
  if (e && e == f.tailCall)
    op.setMusttail(true);
  if (e && decl && decl->hasAttr<ErrorAttr>())
    f.module.addMetadata(op, "srcloc",
                         f.module.getNode(f.builder.getI64IntegerAttr(
                             e->getExprLoc().getRawEncoding())));
}

/// Returns where a call is to build a \p type. It may fill all the type's size.
static Place chooseResultPlace(FunctionGen &f, QualType type,
                               const Place &dest) {
  bool isUsable = dest.address &&
                  dest.address.align >= f.module.getAlign(type) &&
                  dest.extent == Place::Whole;
  return isUsable || (dest.address && f.module.classifier.isPassedInPlace(type))
             ? dest
             : f.createShortLived(type);
}

Value CIRGen::createCall(FunctionGen &f, const Callee &callee,
                         ArgumentList list, const CallExpr *e,
                         const Place &dest) {
  Builder &builder = f.builder;
  llvm::ArrayRef<Argument> args = list.handOver(f);
  auto types = llvm::map_to_vector<8>(
      args, [](const Argument &arg) { return arg.type; });
  const FunctionType *type = isa<FunctionProtoType>(callee.type)
                                 ? callee.type
                                 : inventPrototype(f, callee, types);
  cir::FuncType converted = f.module.classifier.getType(type);
  size_t numFixed = converted.getInputs().size() -
                    f.module.classifier.get(type).returnsInPlace;
  bool hasExtraArgs = args.size() != numFixed;
  const Signature &signature = hasExtraArgs
                                   ? f.module.classifier.get(type, types)
                                   : f.module.classifier.get(type);
  f.requireVectorWidth(signature.vectorWidth);
  checkFloatRegisters(f.module, f.decl, signature);
  for (QualType passed : llvm::drop_begin(types, callee.pointer ? 0 : numFixed))
    noteExposedType(f.module, passed);

  auto function = mlir::dyn_cast_or_null<cir::FuncOp>(callee.symbol.op);
  bool isDirect = function && !callee.symbol.isProvisional &&
                  function.getFunctionType() == converted &&
                  function.getCallingConvAttr() == signature.convention;
  llvm::SmallVector<Value, 8> operands;
  if (!isDirect) {
    operands.push_back(
        callee.pointer
            ? builder.retype({callee.pointer, {}}, converted).pointer
            : builder.createBitcast(
                  f.getAddress(callee.symbol),
                  cir::PointerType::get(
                      converted, f.module.types.getPointerTo(QualType(type, 0))
                                     .getAddrSpace())));
  }
  llvm::ArrayRef<mlir::Type> inputs = converted.getInputs();
  Place result;
  if (signature.returnsInPlace) {
    result = chooseResultPlace(f, type->getReturnType(), dest);
    operands.push_back(
        builder.createBitcast(result.address.pointer, inputs.consume_front()));
  }
  for (auto [index, arg] : llvm::enumerate(args))
    operands.push_back(
        index < numFixed &&
                (mlir::isa<cir::PointerType>(arg.value.getType()) ||
                 cir::isMemberPointer(arg.value.getType())) &&
                !mlir::isa<cir::RecordType>(inputs[index])
            ? builder.createBitcast(arg.value, inputs[index])
            : arg.value);

  auto op = f.lastCall = builder.make<cir::CallOp>(
      converted.hasVoidReturn() ? mlir::Type() : converted.getReturnType(),
      operands);
  if (isDirect)
    op.setCalleeAttr(callee.symbol.name);
  if (!isDirect || hasExtraArgs || function.getNoProto())
    op.setAbiInfoAttr(signature.classification);
  f.module.functionAttributes.describe(op, signature, type, callee.decl);
  if (isDirect && function.getNothrow() && f.module.lang.CPlusPlus)
    op.setNothrow(true);
  if (!op.getNothrow() && !op.getSideEffect())
    f.scopes.noteThrow();
  builder.withFP(op);
  addSiteAttributes(f, op, callee.decl, e);
  if (callee.pointer && e && f.sanitizers.has(SanitizerKind::KCFI))
    addCalleeType(f, op, e);
  if (f.module.debug && function)
    f.module.debug->describeCallee(function,
                                   dyn_cast_or_null<FunctionDecl>(callee.decl));
  if (e)
    checkPromisedAlignment(f, e, op);
  if (op->getDiscardableAttr("noreturn") && !op.getMusttail()) {
    checkNoReturn(f, e ? e->getExprLoc() : SourceLocation(), op, callee.symbol);
    builder.make<cir::UnreachableOp>();
  }
  if (result.address && result.address.pointer != dest.address.pointer)
    return builder.createLoad(result.address);
  return op.getResult();
}

Callee CIRGen::getCallee(FunctionGen &f, GlobalDecl function) {
  return {f.module.symbols.get(function),
          {},
          getCalledType(f.module, function),
          function.getDecl()};
}

void CIRGen::emitForwardingCall(FunctionGen &f, const Callee &callee,
                                ArgumentList args) {
  Value value = createCall(f, callee, std::move(args), nullptr,
                           {f.result, f.decl->getReturnType()});
  if (f.adjustResult)
    value = f.adjustResult(value);
  f.builder.make<cir::ReturnOp>({}, llvm::ArrayRef(&value, !!value));
}

Value CIRGen::emitCallOf(FunctionGen &f, Symbol callee,
                         const FunctionType *type, const Decl *decl,
                         llvm::ArrayRef<Argument> args) {
  return createCall(f, {callee, {}, type, decl}, args);
}

Value CIRGen::emitRuntimeCall(FunctionGen &f, llvm::StringRef name,
                              QualType result, llvm::ArrayRef<Argument> args,
                              bool isNothrow) {
  QualType type = f.module.getRuntimeType(
      result,
      llvm::map_to_vector(args, [](const Argument &arg) { return arg.type; }),
      isNothrow);
  Value value = emitCallOf(f, f.module.symbols.getRuntimeFunction(name, type),
                           type->castAs<FunctionType>(), nullptr, args);
  // The C++ library's functions are declared with no promises.
  if (isNothrow) {
    f.lastCall.removeArgAttrsAttr();
    f.lastCall.removeResAttrsAttr();
  }
  return value;
}

static Value emitArgumentsAndCall(FunctionGen &f, const CallExpr *e,
                                  const Callee &callee,
                                  const Place &dest = {}) {
  const auto *function = dyn_cast_or_null<FunctionDecl>(callee.decl);
  if (callee.pointer)
    checkCallee(f, e, callee.pointer);
  llvm::ArrayRef<const Expr *> sources(e->getArgs(), e->getNumArgs());
  // The object of a static operator is only evaluated.
  if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
      method && method->isStatic() && isa<CXXOperatorCallExpr>(e))
    emitIgnored(f, sources.consume_front());
  ArgumentList args;
  args.emit(f, sources, callee.type, function, e);
  std::optional<FPScope> pragmas;
  if (e->getType()->hasFloatingRepresentation())
    pragmas.emplace(f, e);
  return createCall(f, callee, std::move(args), e, dest);
}

static const FunctionType *getCalleeType(const CallExpr *e) {
  QualType type = e->getCallee()->getType();
  return type->isPointerType()
             ? type->getPointeeType()->castAs<FunctionType>()
             : e->getDirectCallee()->getType()->castAs<FunctionType>();
}

Value CIRGen::emitCallOf(FunctionGen &f, const CallExpr *e, Symbol callee) {
  return emitArgumentsAndCall(
      f, e, {callee, {}, getCalleeType(e), e->getCalleeDecl()});
}

/// Returns whether a call of \p callee, a builtin, is to be left as it is.
static bool isPlainCall(FunctionGen &f, const FunctionDecl *callee,
                        unsigned id) {
  if (!f.ast.BuiltinInfo.isPredefinedLibFunction(id))
    return false;
  const auto *barred = f.decl->getAttr<NoBuiltinAttr>();
  return callee->hasAttr<AsmLabelAttr>() ||
         (f.sanitizers.has(SanitizerKind::NonnullAttribute) &&
          callee->hasAttr<NonNullAttr>()) ||
         (barred &&
          (llvm::is_contained(barred->builtinNames(), "*") ||
           llvm::is_contained(barred->builtinNames(), callee->getName())));
}

Value CIRGen::emitCall(FunctionGen &f, const CallExpr *e, const Place &dest) {
  f.module.current = e->getExprLoc();
  return f.module.shader ? hlsl::emitCall(f, e, dest)
                         : emitFunctionCall(f, e, dest);
}

Value CIRGen::emitFunctionCall(FunctionGen &f, const CallExpr *e,
                               const Place &dest) {
  if (f.module.lang.CPlusPlus && isMethodCall(e))
    return emitMethodCall(f, e, dest);
  const auto *name =
      dyn_cast<DeclRefExpr>(e->getCallee()->IgnoreParenImpCasts());
  const auto *function =
      name ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
  if (const auto *member =
          dyn_cast<MemberExpr>(e->getCallee()->IgnoreParenImpCasts());
      member && isa<FunctionDecl>(member->getMemberDecl())) {
    emitIgnored(f, member->getBase());
    function = cast<FunctionDecl>(member->getMemberDecl());
  }
  if (!function) {
    if (!e->getCallee()->getType()->isPointerType())
      return f.unsupported(e, "a call of a block");
    return emitArgumentsAndCall(f, e,
                                {{},
                                 emitValue(f, e->getCallee()),
                                 getCalleeType(e),
                                 e->getCalleeDecl()},
                                dest);
  }
  if (unsigned id = function->getBuiltinID()) {
    if (function->isInlineBuiltinDeclaration() &&
        !declaresSameEntity(function, f.decl))
      if (Symbol copy = f.module.symbols.getInlineBuiltin(function); copy.op)
        return emitCallOf(f, e, copy);
    if (Value result = emitLibraryBuiltin(f, e, id))
      return result;
    if (e != f.tailCall && !isPlainCall(f, function, id))
      return emitBuiltin(f, e, function, id);
  }
  checkInlineFeatures(f, e, function);
  checkVectorFeatures(f, e, function);
  return emitArgumentsAndCall(f, e,
                              {f.module.symbols.get(function),
                               {},
                               getCalleeType(e),
                               e->getCalleeDecl()},
                              dest);
}

Value CIRGen::emitVAList(FunctionGen &f, const Expr *e) {
  // A list that is an array has decayed, as has a parameter of that type.
  return e->isGLValue() ? emitPlace(f, e).address.pointer : emitValue(f, e);
}

Value CIRGen::emitVAArg(FunctionGen &f, const VAArgExpr *e) {
  QualType type = e->getType();
  f.module.current = e->getExprLoc();
  emitLengths(f, type);
  if (type->isArrayType())
    return f.unsupported(e, "'va_arg' of an array");
  if (f.module.classifier.isPassedInPlace(type) || e->isGLValue())
    return f.unsupported(
        e, "'va_arg' of a reference, or of a class that cannot be copied,");
  FunctionProtoType::ExtProtoInfo info;
  info.Variadic = true;
  if (e->isMicrosoftABI())
    info.ExtInfo = info.ExtInfo.withCallingConv(CC_Win64);
  const Signature &signature = f.module.classifier.get(
      f.ast.getFunctionType(f.ast.VoidTy, {}, info)->castAs<FunctionType>(),
      type);

  // The op takes its list to be aligned, which one in a packed record is not.
  const Expr *operand = e->getSubExpr();
  Place list =
      operand->isGLValue() ? emitPlace(f, operand) : emitPointee(f, operand);
  Place aligned = list;
  bool isCopied =
      list.address.align < f.module.getAlign(list.type.getCanonicalType());
  if (isCopied) {
    aligned = {f.createTemporary(list.type.getCanonicalType(), "list"),
               list.type};
    copy(f, aligned, list);
  }
  auto op =
      f.builder.make<cir::VAArgOp>(f.getType(type), aligned.address.pointer);
  if (isCopied)
    copy(f, list, aligned);
  if (!f.module.tracksLocations)
    op->setLoc(f.getLoc(e->getExprLoc()));
  op.setAbiInfoAttr(signature.classification);
  // The caller ignores a typedef's alignment.
  op.setTypeAlign(
      f.ast.getTypeAlignInChars(type.getCanonicalType()).getQuantity());
  op.setMsAbi(e->isMicrosoftABI());
  return op;
}
