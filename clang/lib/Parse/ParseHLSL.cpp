//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Preprocesses the whole shader, filters its tokens, puts the library in front,
// and runs Clang's parser on the result.
//
//===----------------------------------------------------------------------===//

#include "clang/Parse/ParseHLSL.h"
#include "HLSLTokens.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/HLSLTyping.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::shader;

void shader::prepareInvocation(CompilerInstance &CI, MatrixOrder &Order) {
  // The library takes the place of hlsl.h, even where a shader includes that.
  PreprocessorOptions &Preprocessing = CI.getPreprocessorOpts();
  llvm::erase(Preprocessing.Includes, "hlsl.h");
  Preprocessing.addMacroDef("STRUT_CLANG_LIB_HEADERS_HLSL_H");

  // The driver fuses and reorders, where the source allows it.
  LangOptions &Opts = CI.getLangOpts();
  Opts.setDefaultFPContractMode(LangOptions::FPM_Off);
  Opts.FastMath = Opts.UnsafeFPMath = Opts.AllowFPReassoc = Opts.AllowRecip =
      Opts.ApproxFunc = Opts.NoSignedZero = Opts.NoHonorNaNs =
          Opts.NoHonorInfs = false;
  Opts.setSignedOverflowBehavior(LangOptions::SOB_Defined);
  Opts.ElideConstructors = false;
  Order.Default = Opts.getDefaultMatrixMemoryLayout() ==
                  LangOptions::MatrixMemoryLayout::MatrixRowMajor;
  CodeGenOptions &Code = CI.getCodeGenOpts();
  if (Code.getDebugInfo() > llvm::codegenoptions::DebugLineTablesOnly)
    Code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  Code.RelaxedAliasing = Code.DisableLifetimeMarkers = true;
  Code.StrictReturn = false;
  Code.setFiniteLoops(CodeGenOptions::FiniteLoopsKind::Never);
}

namespace {

struct PackMatrixHandler : PragmaHandler {
  explicit PackMatrixHandler(MatrixOrder &Order)
      : PragmaHandler("pack_matrix"), Order(Order) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &Name) override {
    std::string Text;
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eod); PP.Lex(Next))
      Text += PP.getSpelling(Next);
    if (Text == "(row_major)" || Text == "(column_major)")
      return Order.Pragmas.push_back({Introducer.Loc, Text == "(row_major)"});
    DiagnosticsEngine &Diags = PP.getDiagnostics();
    Diags.Report(Name.getLocation(),
                 Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                       "'#pragma pack_matrix' takes "
                                       "'(row_major)' or '(column_major)'"));
  }

  MatrixOrder &Order;
};

} // namespace

/// Returns the path that \p Name has in \p Directory if case does not matter.
static std::optional<std::string> findInAnyCase(llvm::vfs::FileSystem &Files,
                                                StringRef Directory,
                                                StringRef Name) {
  SmallString<128> Path(Directory);
  std::string Portable =
      llvm::sys::path::convert_to_slash(Name, llvm::sys::path::Style::windows);
  for (StringRef Part : llvm::split(Portable, '/')) {
    std::error_code Code;
    std::string Found = Part.str();
    if (!Files.exists(Path + "/" + Part))
      for (auto Entry = Files.dir_begin(Path, Code);
           !Code && Entry != decltype(Entry)(); Entry.increment(Code))
        if (llvm::sys::path::filename(Entry->path()).equals_insensitive(Part))
          Found = llvm::sys::path::filename(Entry->path());
    llvm::sys::path::append(Path, Found);
  }
  return Files.exists(Path) ? std::optional(Path.str().str()) : std::nullopt;
}

namespace {

/// Windows finds a header whatever the case of its name.
struct CaseChecker : PPCallbacks {
  explicit CaseChecker(Preprocessor &PP) : PP(PP) {}

  bool FileNotFound(StringRef Name) override {
    SmallVector<StringRef> Directories;
    if (OptionalFileEntryRef Includer =
            PP.getCurrentFileLexer()->getFileEntry())
      Directories.push_back(Includer->getDir().getName());
    for (const DirectoryLookup &Lookup :
         PP.getHeaderSearchInfo().search_dir_range())
      Directories.push_back(Lookup.getName());
    for (StringRef Directory : Directories) {
      std::optional<std::string> Found = findInAnyCase(
          PP.getFileManager().getVirtualFileSystem(), Directory, Name);
      if (!Found)
        continue;
      DiagnosticsEngine &Diags = PP.getDiagnostics();
      Diags.Report(
          static_cast<Lexer *>(PP.getCurrentFileLexer())
              ->getSourceLocation()
              .getLocWithOffset(-1),
          Diags.getCustomDiagID(
              DiagnosticsEngine::Fatal,
              "'%0' file not found; there is '%1', whose letter case differs"))
          << Name << *Found;
      return true;
    }
    return false;
  }

  Preprocessor &PP;
};

} // namespace

static std::vector<Token> preprocess(CompilerInstance &CI, MatrixOrder &Order) {
  Sema &S = CI.getSema();
  Preprocessor &PP = S.getPreprocessor();
  PP.addPPCallbacks(std::make_unique<CaseChecker>(PP));
  // With these, a backslash separates the parts of a header's path.
  bool HadExtensions = CI.getLangOpts().MicrosoftExt;
  CI.getLangOpts().MicrosoftExt = true;
  PackMatrixHandler Handler(Order);
  PP.AddPragmaHandler(&Handler);
  PP.getIdentifierInfo("nullptr")->revertTokenIDToIdentifier();
  // Sema is told of each comment, and looks at the context.
  llvm::SaveAndRestore<DeclContext *> Context(
      S.CurContext, S.Context.getTranslationUnitDecl());
  PP.EnterMainSourceFile();
  std::vector<Token> Tokens;
  do
    PP.Lex(Tokens.emplace_back());
  while (Tokens.back().isNot(tok::eof));
  PP.RemovePragmaHandler(&Handler);
  CI.getLangOpts().MicrosoftExt = HadExtensions;
  return Tokens;
}

static void adjustDiagnostics(DiagnosticsEngine &Diags) {
  // These are about C++, or about the tokens of the filter.
  for (unsigned ID : std::initializer_list<unsigned>{
           diag::warn_attribute_on_function_definition, diag::ext_cce_narrowing,
           diag::warn_unreachable, diag::ext_hlsl_auto_type_specifier})
    Diags.setSeverity(ID, diag::Severity::Ignored, {});
}

void shader::parse(CompilerInstance &CI, bool IsDXC, MatrixOrder &Order) {
  // This drops Clang's own resource types.
  CI.getASTContext().setExternalSource(nullptr);
  CI.createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
  Sema &S = CI.getSema();
  Preprocessor &PP = S.getPreprocessor();
  adjustDiagnostics(CI.getDiagnostics());
  TypingScope Rules(S, IsDXC, CI.getFrontendOpts().ShowStats);

  // The parser installs the handlers of pragmas, so it comes first.
  Parser P(PP, S, /*SkipFunctionBodies=*/false);
  std::vector<Token> Shader =
      filterTokens(PP, dropEffects(preprocess(CI, Order)));
  if (CI.getDiagnostics().hasErrorOccurred())
    return;
  std::vector<Token> Tokens = lexLibrary(PP, Shader);
  llvm::append_range(Tokens, Shader);
  PP.EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/false);
  P.Initialize();

  Parser::DeclGroupPtrTy Group;
  Sema::ModuleImportState State;
  EnterExpressionEvaluationContext Evaluated(
      S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  for (bool AtEnd = P.ParseFirstTopLevelDecl(Group, State); !AtEnd;
       AtEnd = P.ParseTopLevelDecl(Group, State))
    if (Group)
      S.getASTConsumer().HandleTopLevelDecl(Group.get());
  if (!CI.getDiagnostics().hasErrorOccurred())
    checkDeclarations(S);
  S.getASTConsumer().HandleTranslationUnit(S.Context);
}
