//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The intrinsics with which geometry, mesh and amplification shaders give their
// output.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;

Rows CIRGen::hlsl::emitVertex(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Place vertex = call.args[1].place;
  if (!vertex.address) {
    vertex = f.createShortLived(call.getObject().Element);
    storeRows(f, call.args[1].rows, vertex);
  }
  if (llvm::none_of(f.module.shader->entries, [&](EntryPoint &entry) {
        return entry.tryAppend(f, vertex);
      }))
    return call.fail("only a geometry shader has such a stream");
  call.start(spv::OpEmitVertex, Instruction::Writes).emit();
  return {};
}

static Rows emitDispatch(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Globals &globals = f.module.shader->globals;
  constexpr spv::StorageClass storage =
      spv::StorageClassTaskPayloadWorkgroupEXT;
  Place payload = call.args[3].place;
  if (!globals.tryMove(call.e->getArg(3), storage)) {
    payload = globals.getShared(f, storage, payload.type, "payload");
    copy(f, payload, call.args[3].place);
  }
  // The group's other threads may still be writing the payload.
  call.start(spv::OpControlBarrier, Instruction::Waits)
      .constant(spv::ScopeWorkgroup)
      .constant(spv::ScopeWorkgroup)
      .constant(spv::MemorySemanticsAcquireReleaseMask |
                spv::MemorySemanticsWorkgroupMemoryMask)
      .emit();
  call.start(spv::OpEmitMeshTasksEXT, Instruction::Ends)
      .values({call[0], call[1], call[2]})
      .variable(payload)
      .emit();
  return {};
}

void CIRGen::hlsl::addStageOutputs(BuiltinTable &table) {
  table.add(".RestartStrip", [](BuiltinCall &call) {
    return call.start(spv::OpEndPrimitive, Instruction::Writes).emit(), Rows();
  });
  table.add("SetMeshOutputCounts", [](BuiltinCall &call, const Rows &x) {
    return call.start(spv::OpSetMeshOutputsEXT, Instruction::Waits)
        .values(x)
        .emit();
  });
  table.add("DispatchMesh", emitDispatch);
}
