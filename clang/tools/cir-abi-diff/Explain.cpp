//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Asks Clang's classifier about each function, as CIRGen does, and puts the
// answer in words.
//
//===----------------------------------------------------------------------===//

#include "Explain.h"
#include "Forms.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace strut;
using namespace strut::abidiff;
using CodeGen::ABIArgInfo;

static StringRef getKindName(const ABIArgInfo &Info) {
  if (Info.isIndirect() || Info.isIndirectAliased() || Info.isInAlloca())
    return "indirect";
  if (Info.isCoerceAndExpand())
    return "coerce_and_expand";
  if (Info.isExpand())
    return "expand";
  if (Info.isExtend())
    return "extend";
  return Info.isIgnore() ? "ignore" : "direct";
}

static std::string describePieces(ArrayRef<llvm::Type *> Pieces) {
  return "in pieces: " + llvm::join(llvm::map_range(Pieces, getTypeForm), ", ");
}

static std::string describeDirect(const ABIArgInfo &Info, bool IsResult) {
  auto *Struct = dyn_cast<llvm::StructType>(Info.getCoerceToType());
  std::string Text =
      Struct && !IsResult && Info.isDirect() && Info.getCanBeFlattened()
          ? describePieces(Struct->elements())
          : "as " + getTypeForm(Info.getCoerceToType());
  if (Info.isExtend())
    Text += Info.isSignExt()   ? ", sign-extended"
            : Info.isZeroExt() ? ", zero-extended"
                               : ", not extended";
  if (Info.getDirectOffset())
    Text += ", from byte " + llvm::utostr(Info.getDirectOffset());
  if (Info.getDirectAlign())
    Text +=
        ", aligned to " + llvm::utostr(Info.getDirectAlign()) + " on the stack";
  return Info.getInReg() ? Text + " (inreg)" : Text;
}

static std::string describeIndirect(const ABIArgInfo &Info, bool IsResult) {
  bool IsPlain = Info.isIndirect();
  std::string Text = IsResult ? "in the caller's memory (sret)"
                     : IsPlain && Info.getIndirectByVal()
                         ? "copied to the argument area (byval)"
                         : "as a pointer to a copy";
  Text += ", aligned to " + llvm::utostr(Info.getIndirectAlign().getQuantity());
  if (Info.getIndirectRealign())
    Text += ", realigned by the callee";
  return IsPlain && Info.getInReg() ? Text + " (inreg)" : Text;
}

static std::string describe(const ABIArgInfo &Info, bool IsResult) {
  if (Info.isDirect() || Info.isExtend())
    return describeDirect(Info, IsResult);
  if (Info.isIndirect() || Info.isIndirectAliased())
    return describeIndirect(Info, IsResult);
  if (Info.isCoerceAndExpand())
    return describePieces(llvm::filter_to_vector(
        Info.getCoerceAndExpandType()->elements(),
        std::not_fn(ABIArgInfo::isPaddingForCoerceAndExpand)));
  if (Info.isExpand())
    return "as one argument for each scalar in it";
  return Info.isIgnore() ? "not passed" : "by a rule of the target's own";
}

static bool isIncomplete(QualType Type) {
  return !Type->isVoidType() && Type->isIncompleteType();
}

static ExplainedFunction explainFunction(const FunctionDecl &FD,
                                         CodeGen::CodeGenModule &CGM) {
  const PrintingPolicy &Policy = FD.getASTContext().getPrintingPolicy();
  ExplainedFunction Result = {
      FD.getNameAsString(),
      getSourceLine(FD),
      {"result", FD.getReturnType().getAsString(Policy), "", ""},
      {}};
  bool Incomplete = isIncomplete(FD.getReturnType());
  for (auto [Index, Param] : llvm::enumerate(FD.parameters())) {
    std::string Name = Param->getIdentifier() ? Param->getNameAsString()
                                              : "#" + llvm::utostr(Index + 1);
    Result.Parameters.push_back(
        {Name, Param->getType().getAsString(Policy), "", ""});
    Incomplete |= isIncomplete(Param->getType());
  }
  if (Incomplete) {
    for (ExplainedValue &Value : llvm::concat<ExplainedValue>(
             MutableArrayRef(Result.Result), Result.Parameters)) {
      Value.Kind = "unknown";
      Value.Passing = "unknown: the signature has an incomplete type";
    }
    return Result;
  }

  CanQualType Type = FD.getASTContext().getCanonicalType(FD.getType());
  const CodeGen::CGFunctionInfo &Info =
      Type.getAs<FunctionProtoType>()
          ? arrangeFreeFunctionType(CGM, Type.castAs<FunctionProtoType>())
          : arrangeFreeFunctionType(CGM, Type.castAs<FunctionNoProtoType>());
  Result.Result.Kind = getKindName(Info.getReturnInfo());
  Result.Result.Passing = describe(Info.getReturnInfo(), /*IsResult=*/true);
  const auto *Arg = Info.arg_begin();
  for (auto [Value, Param] : llvm::zip(Result.Parameters, FD.parameters())) {
    if (Arg == Info.arg_end())
      break;
    Value.Kind = getKindName(Arg->info);
    Value.Passing = describe(Arg->info, /*IsResult=*/false);
    // Such a parameter is followed by a hidden one.
    Arg += Param->hasAttr<PassObjectSizeAttr>() ? 2 : 1;
  }
  return Result;
}

namespace {
class ExplainAction : public ASTFrontendAction {
public:
  std::vector<ExplainedFunction> Functions;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    ASTContext &AST = Compiler.getASTContext();
    llvm::LLVMContext Context;
    std::unique_ptr<CodeGenerator> Generator =
        CreateLLVMCodeGen(Compiler, "explain", Context);
    Generator->Initialize(AST);

    // Each function is explained once, at its definition if it has one.
    llvm::DenseSet<const Decl *> Seen;
    for (const Decl *D : AST.getTranslationUnitDecl()->decls()) {
      const auto *FD = dyn_cast<FunctionDecl>(D);
      if (!FD || FD->isImplicit() ||
          !AST.getSourceManager().isInMainFile(FD->getLocation()) ||
          !Seen.insert(FD->getCanonicalDecl()).second)
        continue;
      const FunctionDecl *Definition = FD->getDefinition();
      Functions.push_back(
          explainFunction(Definition ? *Definition : *FD->getMostRecentDecl(),
                          Generator->CGM()));
    }
  }
};
} // namespace

std::optional<std::vector<ExplainedFunction>>
abidiff::explain(CompilerInstance &Compiler) {
  ExplainAction Action;
  if (!Compiler.ExecuteAction(Action))
    return std::nullopt;
  return std::move(Action.Functions);
}
