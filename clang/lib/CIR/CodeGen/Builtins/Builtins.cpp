//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides what a call of a builtin becomes: a constant, the ops of its family,
// or a call of the C library.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expr/Expressions.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// BuiltinCall
//===----------------------------------------------------------------------===//

BuiltinCall::BuiltinCall(FunctionGen &f, const CallExpr *e,
                         const FunctionDecl *callee, unsigned id)
    : f(f), builder(f.builder), e(e), callee(callee), id(id),
      type(f.module.types.getResult(e->getType())),
      fullName(f.ast.BuiltinInfo.getName(id)) {}

Address BuiltinCall::getAddress(unsigned index) {
  for (unsigned next = args.size(); next <= index; ++next) {
    const Expr *arg = e->getArg(next);
    if (next < 32 && (constantArgs >> next & 1))
      args.push_back({builder.getConstant(cir::IntAttr::get(
                          f.getType(arg), arg->EvaluateKnownConstInt(f.ast))),
                      {}});
    else if (arg->getType()->isObjectPointerType() ||
             arg->getType()->isVoidPointerType())
      args.push_back(emitPointer(f, arg));
    else
      args.push_back({emitValue(f, arg), {}});
  }
  return args[index];
}

llvm::SmallVector<Value> BuiltinCall::getArgs() {
  return llvm::map_to_vector(llvm::seq(size()),
                             [&](unsigned index) { return (*this)[index]; });
}

Place BuiltinCall::getPointee(unsigned index) {
  QualType pointee = e->getArg(index)->getType()->getPointeeType();
  return {builder.retype(getAddress(index), f.getType(pointee)),
          pointee,
          {nullptr, 0, /*mayAlias=*/true}};
}

uint64_t BuiltinCall::getConstant(unsigned index) const {
  return e->getArg(index)->EvaluateKnownConstInt(f.ast).getZExtValue();
}

llvm::StringRef BuiltinCall::getName() const {
  llvm::StringRef name = fullName;
  name.consume_front("__builtin_");
  return name;
}

/// PowerPC's C library has a second set of functions, for programs whose
/// `long double` is IEEE's and not a pair of doubles.
static std::string getIEEEQuadName(ASTContext &ast, llvm::StringRef name) {
  if (name == "nexttowardf128" || name == "nexttowardl")
    return "__nexttowardieee128";
  if (name.contains("printf") || name.contains("scanf"))
    return ("__" + name.ltrim('_') + "ieee128").str();
  std::string quad = (name.drop_back() + "f128").str();
  if (name.ends_with("l") && ast.Idents.get("__builtin_" + quad).getBuiltinID())
    return quad;
  return name.str();
}

Value BuiltinCall::callLibrary() {
  Symbols &symbols = f.module.symbols;
  if (!isLibraryCall(f.module, id))
    return unsupported();
  if (f.ast.BuiltinInfo.isPredefinedLibFunction(id))
    return emitCallOf(f, e, symbols.get(callee));

  const TargetInfo &target = f.module.target;
  std::string name = getName().str();
  if (target.getTriple().isPPC64() &&
      &target.getLongDoubleFormat() == &llvm::APFloat::IEEEquad())
    name = getIEEEQuadName(f.ast, name);
  return emitCallOf(f, e, symbols.getNamed(name, callee));
}

Value BuiltinCall::unsupported() {
  return f.unsupported(e, "the builtin '" + fullName + "'");
}

//===----------------------------------------------------------------------===//
// Tables
//===----------------------------------------------------------------------===//

/// Calls \p visit with each name that the braces in \p pattern stand for.
static void expandBraces(llvm::StringRef pattern,
                         llvm::function_ref<void(llvm::StringRef)> visit) {
  auto [before, rest] = pattern.split('{');
  if (rest.empty())
    return visit(pattern);
  auto [choices, after] = rest.split('}');
  llvm::SmallVector<llvm::StringRef, 8> list;
  choices.split(list, ',');
  for (llvm::StringRef choice : list)
    expandBraces(llvm::SmallString<64>{before, choice, after}, visit);
}

void BuiltinTable::add(const llvm::Twine &names, Handler emit,
                       llvm::StringRef intrinsic) {
  llvm::SmallString<128> buffer;
  for (llvm::StringRef pattern : llvm::split(names.toStringRef(buffer), ' '))
    expandBraces(pattern,
                 [&](llvm::StringRef name) { rows[name] = {emit, intrinsic}; });
}

static const BuiltinTable &getGenericBuiltins() {
  static const BuiltinTable builtins = [] {
    BuiltinTable table;
    for (auto add :
         {addAtomicBuiltins, addControlBuiltins, addCoroutineBuiltins,
          addCPUBuiltins, addFloatBuiltins, addIntegerBuiltins,
          addMemoryBuiltins, addMicrosoftBuiltins, addVectorBuiltins})
      add(table);
    return table;
  }();
  return builtins;
}

//===----------------------------------------------------------------------===//
// Helpers of the families
//===----------------------------------------------------------------------===//

Value CIRGen::emitAsIntrinsic(BuiltinCall &call) {
  return call.builder.createIntrinsic(call.intrinsic, call.type, call.getArgs())
      .getResult();
}

mlir::Type CIRGen::getTupleType(Builder &builder,
                                llvm::ArrayRef<mlir::Type> members) {
  cir::RecordBody body;
  body.members = members;
  return cir::StructType::get(builder.getContext(), body);
}

Value CIRGen::extractMember(Builder &builder, Value tuple, unsigned index) {
  auto op = builder.make<cir::ExtractMemberOp>(
      mlir::cast<cir::RecordType>(tuple.getType()).getMembers()[index], tuple);
  op.setIndex(index);
  return op;
}

mlir::Type CIRGen::withElement(mlir::Type shape, mlir::Type element) {
  auto vector = mlir::dyn_cast<cir::VectorType>(shape);
  return vector ? cir::VectorType::get(element, vector.getSize()) : element;
}

Value CIRGen::compareLanes(Builder &builder, cir::CmpOpKind kind, Value lhs,
                           Value rhs) {
  if (!mlir::isa<cir::VectorType>(lhs.getType()))
    return builder.createCompare(kind, lhs, rhs);
  auto op = builder.make<cir::VecCmpOp>(
      withElement(lhs.getType(), builder.boolType), {lhs, rhs});
  op.setKind(kind);
  return builder.withFP(op);
}

//===----------------------------------------------------------------------===//
// Dispatch
//===----------------------------------------------------------------------===//

/// Returns the value of a call that is a constant number, and otherwise null.
static Value tryFold(FunctionGen &f, const CallExpr *e) {
  Expr::EvalResult result;
  if (!e->getType()->isRealType() || !e->EvaluateAsRValue(result, f.ast) ||
      result.HasSideEffects || !(result.Val.isInt() || result.Val.isFloat()) ||
      (hasTemporaries(e) && !e->isUnevaluatedBuiltinCall(f.ast)))
    return {};
  return f.builder.getConstant(
      tryEmitConstant(f.module, result.Val, e->getType()));
}

static Value emitGenericBuiltin(BuiltinCall &call) {
  // Sema lets some of these through with bools, pointers and even records.
  if (call.getName().starts_with("elementwise_")) {
    mlir::Type element = cir::getScalarType(call.type);
    if (!mlir::isa<cir::IntType>(element) && !cir::isFloat(element))
      return call.f.unsupported(call.e, "'__builtin_" + call.getName() +
                                            "' on this type");
  }
  BuiltinTable::Row row = getGenericBuiltins().lookup(call.getName());
  call.intrinsic = row.intrinsic;
  return row.emit ? row.emit(call) : call.callLibrary();
}

Value CIRGen::emitBuiltin(FunctionGen &f, const CallExpr *e,
                          const FunctionDecl *callee, unsigned id) {
  if (Value constant = tryFold(f, e))
    return constant;

  At at(f, e);
  FPScope pragmas(f, e);
  BuiltinCall call(f, e, callee, id);
  // Every target parses `preserve_access_index`, but only BPF's can lower it.
  bool isOfTarget = f.ast.BuiltinInfo.isTSBuiltin(id) ||
                    id == Builtin::BI__builtin_preserve_access_index;
  Value result =
      isOfTarget ? emitTargetBuiltin(call) : emitGenericBuiltin(call);
  if (!call.type)
    return {};
  if (!result)
    return f.builder.getPoison(call.type);
  if (result.getType() == call.type ||
      mlir::isa<cir::VectorType>(result.getType()) ||
      mlir::isa<cir::VectorType>(call.type))
    return f.builder.createBitcast(result, call.type);
  return convert(f, result, call.type);
}
