//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns loop pragmas into the properties of `llvm.loop`.
//
//===----------------------------------------------------------------------===//

#include "LoopHints.h"
#include "clang/AST/Attr.h"

using namespace clang;
using namespace clang::CIRGen;

namespace {
class Properties {
public:
  explicit Properties(ModuleGen &module) : module(module) {}

  void add(const llvm::Twine &name, mlir::Attribute value = {}) {
    mlir::Attribute operands[] = {
        module.attrs.getStringAttr("llvm.loop." + name), value};
    nodes.push_back(module.getNode(llvm::ArrayRef(operands).drop_back(!value)));
  }
  void addNumber(const llvm::Twine &name, int value) {
    add(name, module.attrs.getI32IntegerAttr(value));
  }
  void addTruth(const llvm::Twine &name, bool value) {
    add(name, module.attrs.getBoolAttr(value));
  }
  void add(const LoopHintAttr *hint);

  ModuleGen &module;
  llvm::SmallVector<mlir::Attribute> nodes;
  bool mentionsUnrolling = false, enablesVectorizer = false;
};
} // namespace

void Properties::add(const LoopHintAttr *hint) {
  bool isOn = hint->getState() != LoopHintAttr::Disable;
  int value =
      hint->getValue()
          ? hint->getValue()->EvaluateKnownConstInt(module.ast).getExtValue()
          : 0;
  llvm::StringRef mode = !isOn                                    ? "disable"
                         : hint->getState() == LoopHintAttr::Full ? "full"
                                                                  : "enable";
  switch (hint->getOption()) {
  case LoopHintAttr::Vectorize:
  case LoopHintAttr::Interleave:
    enablesVectorizer |= isOn;
    if (hint->getState() == LoopHintAttr::AssumeSafety)
      add("parallel_accesses");
    if (!isOn)
      addNumber(hint->getOption() == LoopHintAttr::Vectorize
                    ? "vectorize.width"
                    : "interleave.count",
                1);
    return;
  case LoopHintAttr::VectorizeWidth:
    enablesVectorizer |= value != 1;
    if (value)
      addNumber("vectorize.width", value);
    return addTruth("vectorize.scalable.enable",
                    hint->getState() == LoopHintAttr::ScalableWidth);
  case LoopHintAttr::VectorizePredicate:
    enablesVectorizer |= isOn;
    return addTruth("vectorize.predicate.enable", isOn);
  case LoopHintAttr::InterleaveCount:
    return addNumber("interleave.count", value);
  case LoopHintAttr::Unroll:
    mentionsUnrolling = true;
    return add("unroll." + mode);
  case LoopHintAttr::UnrollCount:
    mentionsUnrolling = true;
    return addNumber("unroll.count", value);
  case LoopHintAttr::UnrollAndJam:
    return add("unroll_and_jam." + mode);
  case LoopHintAttr::UnrollAndJamCount:
    return addNumber("unroll_and_jam.count", value);
  case LoopHintAttr::PipelineDisabled:
    return addTruth("pipeline.disable", true);
  case LoopHintAttr::PipelineInitiationInterval:
    return addNumber("pipeline.initiationinterval", value);
  case LoopHintAttr::Distribute:
    return addTruth("distribute.enable", isOn);
  }
}

/// From C11 on, a loop whose test is not constant may be assumed to end. From
/// C++11 on, any loop that does something may.
static bool mustProgress(FunctionGen &f, const Expr *condition,
                         const Stmt *body) {
  ModuleGen &module = f.module;
  using Kind = CodeGenOptions::FiniteLoopsKind;
  Kind kind = module.opts.getFiniteLoops();
  if (kind == Kind::Never ||
      (kind == Kind::Language && !module.lang.C11 && !module.lang.CPlusPlus11))
    return false;
  Expr::EvalResult result;
  if (condition && !condition->EvaluateAsInt(result, module.ast))
    return true;
  // Even under `-ffinite-loops`, `for (;;) {}` is a way to halt.
  const auto *block = dyn_cast<CompoundStmt>(body);
  bool halts = (isa<NullStmt>(body) || (block && block->body_empty())) &&
               (!condition || result.Val.getInt().getBoolValue());
  f.needs.mayHalt |= halts;
  return (kind == Kind::Always || module.lang.CPlusPlus11) && !halts;
}

void CIRGen::addLoopHints(FunctionGen &f, mlir::Operation *loop, const Stmt *s,
                          const Expr *condition, const Stmt *body,
                          llvm::ArrayRef<const Attr *> attrs) {
  ModuleGen &module = f.module;
  Properties properties(module);
  if (!isa<CXXForRangeStmt>(s) && mustProgress(f, condition, body))
    properties.add("mustprogress");
  for (const Attr *attr : attrs) {
    if (const auto *hint = dyn_cast<LoopHintAttr>(attr))
      properties.add(hint);
    else if (const auto *hlsl = dyn_cast<HLSLLoopHintAttr>(attr))
      properties.add(hlsl->getSemanticSpelling() == hlsl->Microsoft_loop
                         ? "unroll.disable"
                         : "unroll.enable");
    else if (const auto *align = dyn_cast<CodeAlignAttr>(attr))
      properties.addNumber("align", align->getAlignment()
                                        ->EvaluateKnownConstInt(module.ast)
                                        .getExtValue());
  }
  if (properties.enablesVectorizer)
    properties.addTruth("vectorize.enable", true);
  if (module.optimizes() && !module.opts.UnrollLoops && !module.shader &&
      !properties.mentionsUnrolling)
    properties.add("unroll.disable");
  if (!properties.nodes.empty())
    module.addMetadata(loop, "llvm.loop", module.getNode(properties.nodes));
}
