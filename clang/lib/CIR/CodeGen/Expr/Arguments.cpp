//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Evaluates the arguments of a call.
//
//===----------------------------------------------------------------------===//

#include "CXX/Objects.h"
#include "Calls.h"
#include "Checks/Checks.h"
#include "Expressions.h"
#include "Itanium/Structors.h"

using namespace clang;
using namespace clang::CIRGen;

ArgumentList ArgumentList::forward(FunctionGen &f, mlir::ValueRange values) {
  auto types = getPassedTypes(f.ast, getDefinedType(f.module, f.global));
  ArgumentList list;
  for (auto [value, type] :
       llvm::zip_equal(values, llvm::ArrayRef(types).take_back(values.size())))
    list.add(value, type);
  return list;
}

Argument ArgumentList::emitObject(FunctionGen &f, const Expr *source) {
  QualType type = source->getType().getUnqualifiedType();
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  // An array that is `out` has been copied, though its type is no reference.
  if (f.module.shader && source->isGLValue())
    return {emitPlace(f, source).address.pointer, type};
  if (!record && !f.module.shader)
    return {{}, type, emitStableAggregate(f, source)};
  Place object = f.createShortLived(type);
  emitAggregate(f, source, object);
  if (type.isDestructedType()) {
    // Even then it is the caller's, if a later argument throws.
    CleanupHandle cleanup = pushDestroy(f, object.address, type);
    if (record->isParamDestroyedInCallee())
      cleanups.push_back(cleanup);
  }
  return f.module.classifier.isPassedInPlace(type)
             ? Argument{object.address.pointer, type}
             : Argument{{}, type, object.address};
}

void ArgumentList::emit(FunctionGen &f, llvm::ArrayRef<const Expr *> sources,
                        const FunctionType *calleeType,
                        const FunctionDecl *decl, const CallExpr *call,
                        unsigned first) {
  const auto *prototype = dyn_cast<FunctionProtoType>(calleeType);
  // An overloaded assignment keeps the order of the operator.
  const auto *overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(call);
  bool isReversed = overloaded && overloaded->isAssignmentOp();
  size_t start = args.size();
  for (unsigned step = 0; step < sources.size(); ++step) {
    unsigned position = isReversed ? sources.size() - 1 - step : step;
    unsigned index = first + position;
    const Expr *source = sources[position];
    QualType type = source->getType().getUnqualifiedType();
    bool isVariadic = prototype && index >= prototype->getNumParams();
    llvm::SmallVector<Argument, 2> passed;
    if (prototype && !isVariadic &&
        prototype->getParamType(index)->isReferenceType()) {
      passed.push_back(
          {emitReferent(f, source), prototype->getParamType(index)});
    } else if (isAggregate(type)) {
      passed.push_back(emitObject(f, source));
    } else {
      Value value = emitValue(f, source);
      if (call)
        checkArgument(f, call, index, value);
      // Windows defines NULL as 0, and variadic functions read it as a pointer.
      if (isVariadic && f.module.target.getTriple().isOSWindows() &&
          type->isIntegerType() &&
          source->isNullPointerConstant(f.ast,
                                        Expr::NPC_ValueDependentIsNotNull))
        value = convert(f, value, f.getType(type = f.ast.getIntPtrType()));
      const ParmVarDecl *parameter = decl && index < decl->getNumParams()
                                         ? decl->getParamDecl(index)
                                         : nullptr;
      passed.push_back({parameter && parameter->hasAttr<MaybeUndefAttr>()
                            ? f.builder.createUnary<cir::FreezeOp>(value)
                            : value,
                        type});
      if (const auto *size =
              parameter ? parameter->getAttr<PassObjectSizeAttr>() : nullptr)
        passed.push_back({emitObjectSize(f, source, size->getType(),
                                         size->isDynamic(), value),
                          f.ast.getSizeType()});
    }
    args.insert(isReversed ? args.begin() + start : args.end(), passed.begin(),
                passed.end());
  }
}

llvm::ArrayRef<Argument> ArgumentList::handOver(FunctionGen &f) {
  for (CleanupHandle cleanup : llvm::reverse(cleanups))
    f.scopes.deactivate(cleanup);
  cleanups.clear();
  // With nothing between its load and the call, an aggregate needs no copy.
  for (Argument &arg : args)
    if (arg.object)
      arg.value = f.builder.createLoad(std::exchange(arg.object, {}));
  return args;
}
