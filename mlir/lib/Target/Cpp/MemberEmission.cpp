//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites a copy of the IR until the stock emitter prints members as we want.
//
// That emitter knows one kind of member: outside any expression, and pasted as
// text into each use. It does not verify its input, so the copy need not be
// valid. Where no op prints the right punctuation, the copy has marked names
// that print some other, and the marks are replaced in the output.
//
//===----------------------------------------------------------------------===//

#include "mlir/Target/Cpp/MemberEmission.h"
#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/Target/Cpp/CppEmitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::emitc;

static bool isMember(Operation *op) {
  return isa_and_present<MemberOp, MemberOfPtrOp>(op);
}

namespace {

class MemberRewriter {
public:
  explicit MemberRewriter(MLIRContext *context) : builder(context) {
    // Random, so that no text in the input is taken for a mark.
    for (int i = 0; i < 4; ++i)
      mark += llvm::utohexstr(llvm::sys::Process::GetRandomNumber());
  }

  void rewrite(Operation *root);

  /// Prints the emitter's `text` with the marks replaced.
  LogicalResult print(StringRef text, raw_ostream &os) const;

private:
  void parenthesize(OpOperand &use);
  void parenthesizeDereference(Operation *member);
  void loadIntoVariable(Operation *member);
  void hoist(MemberOp member, ExpressionOp expression);
  void replaceByMarkedCall(MemberOp member);

  OpBuilder builder;
  std::string mark = "mark";
};

} // namespace

/// Makes `use` print as `mark[operand].mark`, which becomes `(operand)`.
void MemberRewriter::parenthesize(OpOperand &use) {
  builder.setInsertionPoint(use.getOwner());
  Location loc = use.getOwner()->getLoc();
  Type type = use.get().getType();
  Value open = LiteralOp::create(builder, loc, type, mark);
  // The result need not be an lvalue, as the op's own accessor assumes.
  Value inner =
      SubscriptOp::create(builder, loc, type, open, use.get())->getResult(0);
  use.set(MemberOp::create(builder, loc, type, mark, inner));
}

/// Keeps a chain of members that starts at `*p` from printing as `*p.a`.
void MemberRewriter::parenthesizeDereference(Operation *member) {
  Operation *source = member->getOperand(0).getDefiningOp();
  if (isMember(source))
    parenthesizeDereference(source);
  else if (isa_and_present<DereferenceOp>(source))
    parenthesize(member->getOpOperand(0));
}

/// Makes the users of `member` read a variable that is initialised with it.
void MemberRewriter::loadIntoVariable(Operation *member) {
  builder.setInsertionPointAfter(member);
  Value result = member->getResult(0);
  auto load =
      LoadOp::create(builder, member->getLoc(), result.getType(), result);
  result.replaceAllUsesExcept(load, load);
}

/// Turns a member of an operand of `expression` into an operand itself.
void MemberRewriter::hoist(MemberOp member, ExpressionOp expression) {
  Block &body = expression.getRegion().front();
  auto operand = cast<BlockArgument>(member->getOperand(0));
  Value result = member->getResult(0);
  result.replaceAllUsesWith(
      body.addArgument(result.getType(), result.getLoc()));

  // The condition of a loop is printed without the ops around it.
  auto loop = dyn_cast<DoOp>(expression->getParentOp());
  bool isCondition =
      loop && expression->getParentRegion() == &loop.getConditionRegion();
  member->moveBefore(isCondition ? loop : expression.getOperation());
  member->setOperand(0, expression->getOperand(operand.getArgNumber()));
  expression.getDefsMutable().append(result);
  parenthesizeDereference(member);

  // The emitter needs an op at the root, and a load prints just its operand.
  Operation *yield = body.getTerminator();
  if (auto root = dyn_cast<BlockArgument>(yield->getOperand(0))) {
    builder.setInsertionPoint(yield);
    yield->setOperand(
        0, LoadOp::create(builder, member.getLoc(), root.getType(), root));
  }
}

/// Makes `member` print as `mark(operand, mark).name`, in which the emitter
/// parenthesises a compound operand. That becomes `operand.name`.
void MemberRewriter::replaceByMarkedCall(MemberOp member) {
  builder.setInsertionPoint(member);
  std::string suffix = (mark + "." + member.getMember() + mark).str();
  ArrayAttr arguments = builder.getArrayAttr(
      {builder.getIndexAttr(0),
       emitc::OpaqueAttr::get(member.getContext(), suffix)});
  member->replaceAllUsesWith(
      CallOpaqueOp::create(builder, member.getLoc(), member->getResultTypes(),
                           mark, member->getOperands(), arguments));
  member.erase();
}

void MemberRewriter::rewrite(Operation *root) {
  SmallVector<MemberOp> members;
  SmallVector<SubscriptOp> subscripts;
  root->walk([&](MemberOp op) { members.push_back(op); });
  root->walk([&](SubscriptOp op) { subscripts.push_back(op); });

  for (MemberOp member : members) {
    auto expression = dyn_cast<ExpressionOp>(member->getParentOp());
    Value operand = member->getOperand(0);
    if (expression && isa<BlockArgument>(operand))
      hoist(member, expression);
    else if (expression)
      replaceByMarkedCall(member);
    else if (!isa<LValueType>(operand.getType()))
      loadIntoVariable(member);
  }
  for (SubscriptOp subscript : subscripts) {
    if (Operation *array = subscript.getValue().getDefiningOp();
        isMember(array)) {
      parenthesizeDereference(array);
      parenthesize(subscript.getValueMutable());
    }
  }
}

LogicalResult MemberRewriter::print(StringRef text, raw_ostream &os) const {
  // What the emitter puts before and after a mark, and what we print instead.
  static constexpr struct {
    llvm::StringLiteral before, after, replacement;
  } rules[] = {{"].", "", ")"},
               {"", "[", "("},
               {"", "(", ""},
               {", ", ".", "."},
               {"", ")", ""}};

  for (size_t at; (at = text.find(mark)) != StringRef::npos;) {
    StringRef head = text.take_front(at);
    StringRef tail = text.drop_front(at + mark.size());
    const auto *rule = llvm::find_if(rules, [&](const auto &rule) {
      return head.ends_with(rule.before) && tail.starts_with(rule.after);
    });
    if (rule == std::end(rules))
      return failure();
    os << head.drop_back(rule->before.size()) << rule->replacement;
    text = tail.drop_front(rule->after.size());
  }
  os << text;
  return success();
}

/// Drops the result of each call whose result struct is not read, so that no
/// unused variable is declared for it.
static void discardUnusedResultStructs(Operation *root) {
  root->walk([](CallOp call) {
    if (!isUnusedResultStructCall(call))
      return;
    OpBuilder builder(call);
    CallOp::create(builder, call.getLoc(), call.getCalleeAttr(), TypeRange(),
                   call.getOperands());
    call.erase();
  });
}

LogicalResult emitc::translateToCppWithMembers(Operation *op, raw_ostream &os,
                                               bool declareVariablesAtTop,
                                               StringRef fileId) {
  OwningOpRef<Operation *> copy = op->clone();
  discardUnusedResultStructs(*copy);
  MemberRewriter rewriter(op->getContext());
  rewriter.rewrite(*copy);

  std::string text;
  llvm::raw_string_ostream textStream(text);
  LogicalResult result =
      translateToCpp(*copy, textStream, declareVariablesAtTop, fileId);
  if (failed(rewriter.print(text, os)) && succeeded(result))
    return emitError(op->getLoc())
           << "the stock emitter printed 'emitc.member' in an unknown form";
  return result;
}
