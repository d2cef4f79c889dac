//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The back end writes a handler's entry and return. It needs only to be told
// the kind of interrupt, in its own words.
//
//===----------------------------------------------------------------------===//

#include "Interrupts.h"
#include "AttributeBag.h"

using namespace clang;
using namespace clang::CIRGen;

/// SiFive's two kinds refine "machine", and may be given together.
static llvm::StringRef getKind(const RISCVInterruptAttr *attr) {
  using Attr = RISCVInterruptAttr;
  auto has = [&](Attr::InterruptType kind) {
    return llvm::is_contained(attr->interrupt(), kind);
  };
  if (has(Attr::SiFiveCLICPreemptible) && has(Attr::SiFiveCLICStackSwap))
    return "SiFive-CLIC-preemptible-stack-swap";
  for (Attr::InterruptType kind : attr->interrupt())
    if (kind != Attr::machine)
      return Attr::ConvertInterruptTypeToStr(kind);
  return "machine";
}

void CIRGen::describeHandler(ModuleGen &module, AttributeBag &bag,
                             const FunctionDecl *decl) {
  if (const auto *attr = decl->getAttr<ARMInterruptAttr>()) {
    bag.text("interrupt",
             ARMInterruptAttr::ConvertInterruptTypeToStr(attr->getInterrupt()));
    bag.flag("save-fp", decl->hasAttr<ARMSaveFPAttr>());
    // The AAPCS aligns the stack to 8 at a call, but not between any two
    // instructions.
    if (module.target.getABI() != "apcs-gnu")
      bag.number("alignstack", 8);
  }
  if (const auto *attr = decl->getAttr<RISCVInterruptAttr>())
    bag.text("interrupt", getKind(attr));
  bag.text("disable-tail-calls", "true", decl->hasAttr<AnyX86InterruptAttr>());
}

/// The first parameter points to the frame that the processor has pushed, which
/// to the back end is an argument on the stack.
static void defineX86Handler(ModuleGen &module, cir::FuncOp op,
                             const FunctionDecl *decl) {
  op.setCallingConv(cir::CallingConv::X86Interrupt);
  QualType frame = decl->getParamDecl(0)->getType()->getPointeeType();
  op.setArgAttr(0, "llvm.byval",
                mlir::TypeAttr::get(module.types.get(
                    frame->isIncompleteType() ? module.ast.CharTy : frame)));
}

void CIRGen::defineHandler(ModuleGen &module, AttributeBag &bag, cir::FuncOp op,
                           const FunctionDecl *decl) {
  if (const auto *attr = decl->getAttr<MipsInterruptAttr>()) {
    llvm::StringRef kind =
        MipsInterruptAttr::ConvertInterruptTypeToStr(attr->getInterrupt());
    kind.consume_front("vector=");
    bag.text("interrupt", kind);
  }
  bag.flag("interrupt", decl->hasAttr<AVRInterruptAttr>());
  bag.flag("signal", decl->hasAttr<AVRSignalAttr>());
  if (decl->hasAttr<AnyX86InterruptAttr>())
    defineX86Handler(module, op, decl);
}
