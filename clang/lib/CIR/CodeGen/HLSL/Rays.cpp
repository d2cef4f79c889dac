//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Ray queries.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using Operation = Instruction::Operation;

static Instruction onQuery(const BuiltinCall &call, spv::Op opcode,
                           Instruction::Effects effects = Instruction::Writes) {
  return call.start(opcode, effects)
      .needs(spv::CapabilityRayQueryKHR)
      .add(Operation::Resource, call.getDescriptor());
}

/// Returns the origin, the least distance, the direction and the greatest.
static Rows getRay(FunctionGen &f, const Place &description) {
  Rows ray;
  for (const FieldDecl *field : description.type->getAsRecordDecl()->fields())
    ray.push_back(loadRows(f, getField(f, description, field))[0]);
  return ray;
}

static Rows emitInitialize(BuiltinCall &call) {
  const auto *query = cast<ClassTemplateSpecializationDecl>(
      call.e->getArg(0)->getType()->getAsCXXRecordDecl());
  uint32_t flags = query->getTemplateArgs()[0].getAsIntegral().getZExtValue();
  onQuery(call, spv::OpRayQueryInitializeKHR)
      .add(Operation::Resource, call.args[1].handle.descriptor)
      .values({call[2] | flags, call[3]})
      .values(getRay(call.f, call.args[4].place))
      .emit();
  return {};
}

static Rows emitAction(BuiltinCall &call) {
  Instruction action = onQuery(call, spv::Op(call.data));
  if (call.args.size() > 1)
    action.values(call[1]);
  return {action.emit(call.f.module.types.getResult(call.e->getType()))};
}

static Rows emitProperty(BuiltinCall &call) {
  auto opcode = spv::Op(call.data);
  Instruction get = onQuery(call, opcode, Instruction::Reads);
  if (opcode == spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR)
    return {~get.emit(call.getType())};
  if (call.name.starts_with("C"))
    get.constant(call.name.starts_with("Committed"));
  if (!call.e->getType()->isMatrixType())
    return {get.emit(call.getType())};
  Rows matrix =
      get.emitMatrix(getVectorType(call.f.getType(call.f.ast.FloatTy), 3), 4);
  return call.name.ends_with("4x3") ? matrix : transpose(matrix);
}

/// Returns the name of the variable that is the last argument, if it is one.
static llvm::StringRef getName(const BuiltinCall &call) {
  const Expr *data =
      call.e->getArg(call.args.size() - 1)->IgnoreParenImpCasts();
  if (shader::getBuiltinName(data) == "inout")
    data = cast<CallExpr>(data)->getArg(0)->IgnoreParens();
  const auto *name = dyn_cast<DeclRefExpr>(data);
  return name ? name->getDecl()->getName() : "payload";
}

/// The other stages see the data in a variable of their own.
static Rows emitShaderCall(BuiltinCall &call) {
  FunctionGen &f = call.f;
  bool traces = call.name == "TraceRay";
  const Place &own = call.args.back().place;
  Place shared = f.module.shader->globals.getShared(
      f,
      traces ? spv::StorageClassRayPayloadKHR
             : spv::StorageClassCallableDataKHR,
      own.type, getName(call));
  copy(f, shared, own);
  Instruction instruction =
      call.start(traces ? spv::OpTraceRayKHR : spv::OpExecuteCallableKHR,
                 Instruction::Writes);
  if (traces)
    instruction.add(Operation::Resource, call.getDescriptor())
        .values({call[1], call[2], call[3], call[4], call[5]})
        .values(getRay(f, call.args[6].place));
  else
    instruction.values(call[0]);
  instruction.variable(shared).emit();
  copy(f, own, shared);
  return {};
}

static Rows emitReport(BuiltinCall &call) {
  const Place &own = call.args[2].place;
  copy(call.f,
       call.f.module.shader->globals.getShared(
           call.f, spv::StorageClassHitAttributeKHR, own.type, getName(call)),
       own);
  return {call.start(spv::OpReportIntersectionKHR, Instruction::Writes)
              .values({call[0], call[1]})
              .emit(call.getType())};
}

static Rows readTransform(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Rows matrix =
      loadRows(f, f.module.shader->globals.getBuiltIn(
                      f, spv::BuiltIn(call.data),
                      f.ast.getConstantMatrixType(f.ast.FloatTy, 4, 3)));
  return call.name.ends_with("4x3") ? matrix : transpose(matrix);
}

static void addTracing(BuiltinTable &table) {
  for (auto [name, builtIn] :
       {std::pair("DispatchRaysIndex", spv::BuiltInLaunchIdKHR),
        {"DispatchRaysDimensions", spv::BuiltInLaunchSizeKHR},
        {"WorldRayOrigin", spv::BuiltInWorldRayOriginKHR},
        {"WorldRayDirection", spv::BuiltInWorldRayDirectionKHR},
        {"ObjectRayOrigin", spv::BuiltInObjectRayOriginKHR},
        {"ObjectRayDirection", spv::BuiltInObjectRayDirectionKHR},
        {"RayTMin", spv::BuiltInRayTminKHR},
        {"RayTCurrent", spv::BuiltInRayTmaxKHR},
        {"RayFlags", spv::BuiltInIncomingRayFlagsKHR},
        {"InstanceIndex", spv::BuiltInInstanceId},
        {"InstanceID", spv::BuiltInInstanceCustomIndexKHR},
        {"GeometryIndex", spv::BuiltInRayGeometryIndexKHR},
        {"PrimitiveIndex", spv::BuiltInPrimitiveId},
        {"HitKind", spv::BuiltInHitKindKHR}})
    table.add(name, readBuiltIn, builtIn);
  table.add("ObjectToWorld ObjectToWorld3x4 ObjectToWorld4x3", readTransform,
            spv::BuiltInObjectToWorldKHR);
  table.add("WorldToObject WorldToObject3x4 WorldToObject4x3", readTransform,
            spv::BuiltInWorldToObjectKHR);
  table.add("TraceRay CallShader", emitShaderCall);
  table.add("ReportHit", emitReport);
  auto end = [](BuiltinCall &call) {
    return call.start(spv::Op(call.data), Instruction::Ends).emit(), Rows();
  };
  table.add("IgnoreHit", end, spv::OpIgnoreIntersectionKHR);
  table.add("AcceptHitAndEndSearch", end, spv::OpTerminateRayKHR);
}

void CIRGen::hlsl::addRayOperations(BuiltinTable &table) {
  addTracing(table);
  table.add(".TraceRayInline", emitInitialize);
  for (auto [name, opcode] :
       {std::pair(".Proceed", spv::OpRayQueryProceedKHR),
        {".Abort", spv::OpRayQueryTerminateKHR},
        {".CommitNonOpaqueTriangleHit", spv::OpRayQueryConfirmIntersectionKHR},
        {".CommitProceduralPrimitiveHit",
         spv::OpRayQueryGenerateIntersectionKHR}})
    table.add(name, emitAction, opcode);
  for (auto [names, opcode] :
       {std::pair(".RayFlags", spv::OpRayQueryGetRayFlagsKHR),
        {".RayTMin", spv::OpRayQueryGetRayTMinKHR},
        {".WorldRayOrigin", spv::OpRayQueryGetWorldRayOriginKHR},
        {".WorldRayDirection", spv::OpRayQueryGetWorldRayDirectionKHR},
        {".CandidateType .CommittedStatus",
         spv::OpRayQueryGetIntersectionTypeKHR},
        {".CandidateTriangleRayT .CommittedRayT",
         spv::OpRayQueryGetIntersectionTKHR},
        {".CandidateProceduralPrimitiveNonOpaque",
         spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR}})
    table.add(names, emitProperty, opcode);
#define GET(property) spv::OpRayQueryGetIntersection##property##KHR
  for (auto [name, opcode] :
       {std::pair<llvm::StringRef, spv::Op>("InstanceIndex", GET(InstanceId)),
        {"InstanceID", GET(InstanceCustomIndex)},
        {"GeometryIndex", GET(GeometryIndex)},
        {"PrimitiveIndex", GET(PrimitiveIndex)},
        {"InstanceContributionToHitGroupIndex",
         GET(InstanceShaderBindingTableRecordOffset)},
        {"TriangleBarycentrics", GET(Barycentrics)},
        {"TriangleFrontFace", GET(FrontFace)},
        {"ObjectRayOrigin", GET(ObjectRayOrigin)},
        {"ObjectRayDirection", GET(ObjectRayDirection)},
        {"ObjectToWorld3x4", GET(ObjectToWorld)},
        {"ObjectToWorld4x3", GET(ObjectToWorld)},
        {"WorldToObject3x4", GET(WorldToObject)},
        {"WorldToObject4x3", GET(WorldToObject)}})
    table.add((".Candidate" + name + " .Committed" + name).str(), emitProperty,
              opcode);
#undef GET
}
