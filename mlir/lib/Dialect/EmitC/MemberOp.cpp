//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives `emitc.member` a verifier that accepts struct values.
//
// An op is verified by a virtual method of the model that its dialect
// registered. Registering the op again would leave the context with pointers
// to the freed model, so a new model is built in the storage of the old one.
// It keeps MemberOp's TypeID, so `isa`, `cast` and `create` work as before.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::emitc;

static LogicalResult verifyMember(Operation *op) {
  if (failed(OpTrait::impl::verifyZeroRegions(op)) ||
      failed(OpTrait::impl::verifyOneResult(op)) ||
      failed(OpTrait::impl::verifyZeroSuccessors(op)) ||
      failed(OpTrait::impl::verifyOneOperand(op)))
    return failure();
  if (!cast<MemberOp>(op).getProperties().member)
    return op->emitOpError("requires attribute 'member'");

  Type operand = op->getOperand(0).getType();
  auto lvalue = dyn_cast<LValueType>(operand);
  if (!isa<emitc::OpaqueType>(lvalue ? lvalue.getValueType() : operand))
    return op->emitOpError("operand #0 must be EmitC opaque type or "
                           "emitc.lvalue of EmitC opaque type values, but got ")
           << operand;

  Type result = op->getResult(0).getType();
  bool isPlace = isa<LValueType, ArrayType>(result);
  if (lvalue && !isPlace)
    return op->emitOpError("lvalues must return lvalues or arrays");
  if (!lvalue && isPlace)
    return op->emitOpError("non-lvalues cannot return lvalues or arrays");
  if (!isPlace && !isSupportedEmitCType(result))
    return op->emitOpError(
               "result #0 must be type supported by EmitC, but got ")
           << result;
  return success();
}

namespace {

struct ExtendedMemberOp : MemberOp {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExtendedMemberOp)
  using MemberOp::MemberOp;

  static OperationName::VerifyInvariantsFn getVerifyInvariantsFn() {
    return verifyMember;
  }
};

struct ExtendedModel : RegisteredOperationName::Model<ExtendedMemberOp> {
  ExtendedModel(Dialect *dialect, ArrayRef<StringAttr> names) : Model(dialect) {
    typeID = TypeID::get<MemberOp>();
    attributeNames = names;
  }
};

struct MemberExpression
    : CExpressionInterface::ExternalModel<MemberExpression, MemberOp> {
  bool hasSideEffects(Operation *) const { return false; }
};

} // namespace

static void replaceModel(OperationName name) {
  using StockModel = RegisteredOperationName::Model<MemberOp>;
  static_assert(sizeof(ExtendedModel) == sizeof(StockModel) &&
                    alignof(ExtendedModel) == alignof(StockModel),
                "the new model must fit the storage of the stock one");
  Dialect *dialect = name.getDialect();
  ArrayRef<StringAttr> attributeNames = name.getAttributeNames();
  auto *model = static_cast<OperationName::Impl *>(name.getAsOpaquePointer());
  std::destroy_at(model);
  new (model) ExtendedModel(dialect, attributeNames);
}

/// Stops the program if a member of a value is still rejected.
static void checkModelTakesEffect(MLIRContext *context) {
  OpBuilder builder(context);
  Location loc = builder.getUnknownLoc();
  Type type = emitc::OpaqueType::get(context, "probe");
  Block block;
  Value value = block.addArgument(type, loc);
  builder.setInsertionPointToStart(&block);
  if (failed(verify(MemberOp::create(builder, loc, type, "member", value))))
    llvm::report_fatal_error("emitc.member still has its stock verifier");
}

void emitc::registerStructValueExtension(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, EmitCDialect *) {
    OperationName name(MemberOp::getOperationName(), context);
    // An extension runs again whenever its registry is appended to a context.
    if (name.hasInterface<CExpressionInterface>())
      return;
    replaceModel(name);
    MemberOp::attachInterface<MemberExpression>(*context);
    checkModelTakesEffect(context);
  });
}
