//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A symbol has its annotations as attributes, and anything else as a call of an
// intrinsic.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Builtins/Builtins.h"
#include "Module/Constants.h"

using namespace clang;
using namespace clang::CIRGen;

mlir::ArrayAttr CIRGen::getAnnotations(ModuleGen &module, const Decl *decl) {
  llvm::SmallVector<mlir::Attribute> annotations;
  for (const auto *attr : decl->specific_attrs<AnnotateAttr>()) {
    llvm::SmallVector<mlir::Attribute> args;
    for (const Expr *arg : attr->args()) {
      if (const auto *string = dyn_cast<StringLiteral>(arg->IgnoreParenCasts()))
        args.push_back(module.attrs.getStringAttr(string->getBytes()));
      else if (auto number = arg->getIntegerConstantExpr(module.ast))
        args.push_back(module.attrs.getIntegerAttr(
            module.attrs.getIntegerType(number->getBitWidth()), *number));
      else
        module.unsupported(arg->getExprLoc(), "this argument of 'annotate'");
    }
    annotations.push_back(cir::AnnotationAttr::get(
        module.context, module.attrs.getStringAttr(attr->getAnnotation()),
        args.empty() ? mlir::ArrayAttr() : module.attrs.getArrayAttr(args)));
  }
  return annotations.empty() ? mlir::ArrayAttr()
                             : module.attrs.getArrayAttr(annotations);
}

/// Returns the address of data that reaches no object file.
static Value emitData(FunctionGen &f, mlir::TypedAttr value,
                      llvm::StringRef name) {
  Symbol symbol = f.module.literals.addConstant(value, llvm::Align(), name);
  mlir::cast<cir::GlobalOp>(symbol.op).setSection("llvm.metadata");
  return f.getAddress(symbol);
}

static Value emitText(FunctionGen &f, llvm::StringRef text) {
  QualType type = f.ast.getStringLiteralArrayType(f.ast.CharTy, text.size());
  return emitData(
      f,
      cir::ConstArrayAttr::get(f.getType(type), f.builder.getStringAttr(text)),
      ".str");
}

static Value emitArguments(FunctionGen &f, const AnnotateAttr *attr,
                           mlir::Type pointer) {
  llvm::SmallVector<mlir::Attribute> values;
  llvm::SmallVector<mlir::Type> types;
  for (const Expr *arg : attr->args()) {
    if (mlir::TypedAttr value =
            tryEmitConstant(f.module, arg, arg->getType(), /*isStatic=*/true)) {
      values.push_back(value);
      types.push_back(value.getType());
    } else {
      f.module.unsupported(arg->getExprLoc(), "this argument of 'annotate'");
    }
  }
  if (values.empty())
    return f.builder.getZero(pointer);
  return emitData(f,
                  cir::ConstRecordAttr::get(getTupleType(f.builder, types),
                                            f.builder.getArrayAttr(values)),
                  ".args");
}

/// Returns the operands that the three intrinsics start with.
static llvm::SmallVector<Value, 5> getOperands(FunctionGen &f, Value subject,
                                               llvm::StringRef text,
                                               SourceLocation loc) {
  PresumedLoc where = f.ast.getSourceManager().getPresumedLoc(loc);
  return {subject, emitText(f, text), emitText(f, where.getFilename()),
          f.builder.getInt(f.module.types.getInt(32, false), where.getLine())};
}

static Value annotate(FunctionGen &f, llvm::StringRef intrinsic,
                      mlir::Type result, Value address, const Decl *decl) {
  for (const auto *attr : decl->specific_attrs<AnnotateAttr>()) {
    auto operands =
        getOperands(f, address, attr->getAnnotation(), decl->getLocation());
    operands.push_back(emitArguments(f, attr, operands[1].getType()));
    auto call = f.builder.createIntrinsic(intrinsic, result, operands);
    if (result)
      address = call.getResult();
  }
  return address;
}

void CIRGen::annotateLocal(FunctionGen &f, Value address, const VarDecl *decl) {
  // A shader's annotations are the token filter's.
  if (decl->hasAttr<AnnotateAttr>() && !f.module.shader)
    annotate(f, "var.annotation", {},
             f.builder.createBitcast(
                 address, f.module.types.getPointerTo(decl->getType())),
             decl);
}

Value CIRGen::annotateField(FunctionGen &f, Value address,
                            const FieldDecl *field) {
  return f.module.shader
             ? address
             : annotate(f, "ptr.annotation", address.getType(), address, field);
}

Value CIRGen::annotateInteger(FunctionGen &f, Value value, llvm::StringRef text,
                              SourceLocation loc) {
  return f.builder
      .createIntrinsic("annotation", value.getType(),
                       getOperands(f, value, text, loc))
      .getResult();
}
