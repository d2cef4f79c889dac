//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares what each stage makes of an entry point's parameters, and emits the
// wrapper that passes them.
//
//===----------------------------------------------------------------------===//

#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Instruction.h"
#include "Module/Linkage.h"
#include "Shader.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Annotation;
using shader::Resource;
using Role = StageInterface::Role;

static bool isOutput(const ParmVarDecl &decl) {
  const auto *modifier = decl.getAttr<HLSLParamModifierAttr>();
  return modifier && modifier->isAnyOut();
}

static bool isInput(const ParmVarDecl &decl) {
  return !isOutput(decl) || decl.getAttr<HLSLParamModifierAttr>()->isAnyIn();
}

static QualType getType(const ParmVarDecl &decl) {
  return shader::getValueType(decl.getASTContext(), decl.getType());
}

static const ConstantArrayType *getArray(ModuleGen &module,
                                         const ParmVarDecl &decl) {
  const ConstantArrayType *array =
      module.ast.getAsConstantArrayType(getType(decl));
  if (!array)
    module.error(decl.getLocation(),
                 "'" + decl.getName() + "' must be an array");
  return array;
}

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

/// Declares an input that has an element for each vertex.
EntryPoint::Parameter EntryPoint::declareArray(const ParmVarDecl &decl) {
  const ConstantArrayType *array = getArray(module, decl);
  if (!array)
    return {};
  uint32_t length = array->getZExtSize();
  return {interface.declare(decl, array->getElementType(), {false, length}),
          {},
          length};
}

EntryPoint::Parameter EntryPoint::declareMeshOutput(const ParmVarDecl &decl) {
  const ConstantArrayType *array = getArray(module, decl);
  if (!array || isInput(decl))
    return module.error(decl.getLocation(),
                        "an output of a mesh shader must be 'out'"),
           Parameter();
  QualType element = array->getElementType();
  Role role = {true, uint32_t(array->getZExtSize())};
  role.isPerPrimitive = bool(Annotation::of(decl, "primitives"));
  llvm::spirv::Words mode = {Annotation::of(decl, "vertices")
                                 ? spv::ExecutionModeOutputVertices
                                 : spv::ExecutionModeOutputPrimitivesEXT,
                             role.length};
  auto earlier = llvm::find_if(
      described.Modes, [&](auto &other) { return other[0] == mode[0]; });
  if (earlier == described.Modes.end())
    described.Modes.push_back(mode);
  else if (*earlier != mode)
    module.error(decl.getLocation(),
                 "this array must be as long as the one before it");
  if (!Annotation::of(decl, "indices"))
    return {{}, interface.declare(decl, element, role), 0, /*isDirect=*/true};

  shader::Shape shape = shader::Shape::of(element);
  if (!shape || shape.size() > 3 || shape.Element != module.ast.UnsignedIntTy)
    return module.error(decl.getLocation(),
                        "indices are 'uint', 'uint2' or 'uint3'"),
           Parameter();
  auto builtIn =
      spv::BuiltIn(spv::BuiltInPrimitivePointIndicesEXT + shape.size() - 1);
  return {{}, interface.declare(builtIn, element, role), 0, /*isDirect=*/true};
}

EntryPoint::Parameter EntryPoint::declareRayParameter(const ParmVarDecl &decl) {
  unsigned position = decl.getFunctionScopeIndex();
  unsigned count = stage.stage & (AnyHit | ClosestHit) ? 2
                   : stage.stage & (Miss | Callable)   ? 1
                                                       : 0;
  if (position >= count || !getType(decl)->isRecordType() ||
      isOutput(decl) != (position == 0))
    module.error(decl.getLocation(),
                 "this stage takes at most an 'inout' struct of data, and "
                 "a hit shader then a struct of attributes");
  Parameter parameter;
  parameter.shared = position ? spv::StorageClassHitAttributeKHR
                     : stage.stage == Callable
                         ? spv::StorageClassIncomingCallableDataKHR
                         : spv::StorageClassIncomingRayPayloadKHR;
  return parameter;
}

EntryPoint::Parameter EntryPoint::declareParameter(const ParmVarDecl &decl,
                                                   bool isPerPatch) {
  QualType type = getType(decl);
  llvm::StringRef alias = shader::getLibraryAlias(decl.getOriginalType());
  std::optional<Resource> resource = Resource::of(type);
  Parameter parameter;
  if (stage.stage >= RayGeneration)
    return declareRayParameter(decl);
  if (stage.stage == Mesh && Annotation::of(decl, "payload"))
    return parameter.shared = spv::StorageClassTaskPayloadWorkgroupEXT,
           parameter;
  if (stage.stage == Mesh && !shader::getMeshRole(decl).empty())
    return declareMeshOutput(decl);

  if (stage.stage == Hull && alias.ends_with("Patch")) {
    const ConstantArrayType *array = getArray(module, decl);
    if (alias == "InputPatch" && !inputPatch)
      inputPatch = declareArray(decl);
    const FunctionDecl &entry = *main.callee;
    parameter =
        alias == "InputPatch"
            ? *inputPatch
            : Parameter{
                  main.result,
                  {},
                  Annotation::of(entry, "outputcontrolpoints").getNumber(0)};
    if (array->getZExtSize() != parameter.length ||
        (alias == "OutputPatch" && !isPerPatch) ||
        !interface.fits(*parameter.input, array->getElementType()))
      module.error(decl.getLocation(),
                   "this patch is not that of the hull shader");
    return parameter;
  }
  if ((stage.stage == Domain && alias == "OutputPatch") ||
      (stage.stage == Geometry && alias == "InputPatch"))
    return declareArray(decl);

  for (auto [name, mode] :
       {std::pair("point", spv::ExecutionModeInputPoints),
        {"line", spv::ExecutionModeInputLines},
        {"triangle", spv::ExecutionModeTriangles},
        {"lineadj", spv::ExecutionModeInputLinesAdjacency},
        {"triangleadj", spv::ExecutionModeInputTrianglesAdjacency}}) {
    if (stage.stage != Geometry || !Annotation::of(decl, name))
      continue;
    if (!llvm::is_contained(described.Modes, llvm::spirv::Words{mode}))
      described.Modes.push_back({mode});
    return declareArray(decl);
  }
  if (stage.stage == Geometry && resource &&
      resource->Kind == Resource::Stream) {
    if (llvm::any_of(main.parameters, std::mem_fn(&Parameter::isDirect)))
      module.error(decl.getLocation(),
                   "a second output stream is not supported");
    described.Modes.push_back({resource->Name == "PointStream"
                                   ? spv::ExecutionModeOutputPoints
                               : resource->Name == "LineStream"
                                   ? spv::ExecutionModeOutputLineStrip
                                   : spv::ExecutionModeOutputTriangleStrip});
    return {{},
            interface.declare(decl, resource->Element, {true}),
            0,
            /*isDirect=*/true};
  }

  if (isInput(decl))
    parameter.input =
        interface.declare(decl, type, {false, 0, stage.stage == Domain});
  if (isOutput(decl) && (stage.stage == Geometry || stage.stage == Mesh ||
                         (stage.stage == Hull && !isPerPatch)))
    module.error(decl.getLocation(),
                 "this stage cannot have an 'out' parameter");
  else if (isOutput(decl))
    parameter.output = interface.declare(decl, type, {true, 0, isPerPatch});
  return parameter;
}

void EntryPoint::declareCall(Call &call, const FunctionDecl &callee,
                             Role result) {
  call.callee = &callee;
  if (!callee.getReturnType()->isVoidType() &&
      !(stage.stage & (Vertex | Hull | Domain | Pixel)))
    module.error(callee.getLocation(),
                 "an entry point of this stage returns 'void'");
  call.result = interface.declare(callee, callee.getReturnType(), result);
  for (const ParmVarDecl *parameter : callee.parameters())
    if (!module.hasFailed())
      call.parameters.push_back(
          declareParameter(*parameter, result.isPerPatch));
  module.shader->noteRequirements(callee);
  module.symbols.get(&callee);
}

EntryPoint::EntryPoint(ModuleGen &module, const FunctionDecl &decl,
                       const StageInfo &stage,
                       llvm::ArrayRef<const FunctionDecl *> functions)
    : module(module), stage(stage),
      described{stage.model, decl.getNameAsString(), {}, {stage.capability}},
      interface(module, stage.stage) {
  module.current = decl.getLocation();
  addExecutionModes(module, decl, stage.stage, described);
  if (module.hasFailed())
    return;
  bool isHull = stage.stage == Hull;
  declareCall(
      main, decl,
      {true,
       isHull ? Annotation::of(decl, "outputcontrolpoints").getNumber(0) : 0});
  if (isHull) {
    Annotation name = Annotation::of(decl, "patchconstantfunc");
    auto found = llvm::find_if(llvm::reverse(functions), [&](auto *function) {
      return function->getNameAsString() == name.getString(0);
    });
    if (found == functions.rend()) {
      module.error(name.getLoc(),
                   "there is no function '" + name.getString(0) + "'");
      return;
    }
    declareCall(perPatch, **found, {true, 0, /*isPerPatch=*/true});
    invocation = interface.declare(spv::BuiltInInvocationId,
                                   module.ast.UnsignedIntTy, {});
  }
  interface.finish(described);
}

//===----------------------------------------------------------------------===//
// The wrapper
//===----------------------------------------------------------------------===//

void EntryPoint::emitCall(FunctionGen &f, const Call &call, Value vertex) {
  ArgumentList args;
  llvm::SmallVector<Place> places;
  for (auto [decl, parameter] :
       llvm::zip(call.callee->parameters(), call.parameters)) {
    QualType type = getType(*decl);
    Place place = parameter.shared
                      ? module.shader->globals.getShared(f, *parameter.shared,
                                                         type, decl->getName())
                      : f.createShortLived(type);
    // The function may change its copy of the attributes.
    if (parameter.shared == spv::StorageClassHitAttributeKHR) {
      Place attributes = std::exchange(place, f.createShortLived(type));
      copy(f, place, attributes);
    }
    for (uint32_t index : llvm::seq(parameter.length)) {
      Number at = Number::getUInt(f, index);
      interface.read(f, *parameter.input, getElement(f, place, at), at);
    }
    if (parameter.input && !parameter.length)
      interface.read(f, *parameter.input, place);
    args.add(isOutput(*decl) || isAggregate(type) ? place.address.pointer
                                                  : load(f, place),
             decl->getType());
    places.push_back(place);
  }
  QualType type = call.callee->getReturnType();
  Place result = type->isVoidType() ? Place() : f.createShortLived(type);
  if (Value value =
          createCall(f, getCallee(f, call.callee), args, nullptr, result))
    store(f, value, result);
  if (result.address)
    interface.write(f, call.result, result, vertex);
  for (auto [place, parameter] : llvm::zip(places, call.parameters))
    if (parameter.output && !parameter.isDirect)
      interface.write(f, *parameter.output, place);
}

void EntryPoint::emitBody(FunctionGen &f) {
  interface.keepUnused(f);
  module.shader->uniforms.keepUnused(f);
  module.shader->globals.initialize(f);
  if (stage.stage != Hull)
    return emitCall(f, main, {});
  Place thread = f.createShortLived(f.ast.UnsignedIntTy);
  interface.read(f, invocation, thread);
  Number index = loadRows(f, thread)[0];
  emitCall(f, main, index);
  // The first thread computes the constants, from the outputs of all.
  Instruction(f, "barrier", spv::OpControlBarrier, Instruction::Waits)
      .constant(spv::ScopeWorkgroup)
      .constant(spv::ScopeInvocation)
      .constant(spv::MemorySemanticsMaskNone)
      .emit();
  f.builder.createIf(index == 0, [&] { emitCall(f, perPatch, {}); });
}

void EntryPoint::define() {
  module.current = main.callee->getLocation();
  // Each thread must pass the two ends once, so all that it does is between.
  bool isOrdered = stage.stage == Pixel && module.shader->uniforms.usesOrdered;
  if (isOrdered) {
    auto [mode, capability] =
        interface.has(spv::BuiltInShadingRateKHR)
            ? std::pair(spv::ExecutionModeShadingRateInterlockOrderedEXT,
                        spv::CapabilityFragmentShaderShadingRateInterlockEXT)
        : interface.has(spv::BuiltInSampleId)
            ? std::pair(spv::ExecutionModeSampleInterlockOrderedEXT,
                        spv::CapabilityFragmentShaderSampleInterlockEXT)
            : std::pair(spv::ExecutionModePixelInterlockOrderedEXT,
                        spv::CapabilityFragmentShaderPixelInterlockEXT);
    described.Modes.push_back({mode});
    described.Needs.push_back(capability);
  }
  Helper wrapper = declareHelper(module, described.Name,
                                 module.getRuntimeType(module.ast.VoidTy, {}));
  defineHelper(module, wrapper, [&](FunctionGen &f) {
    auto lock = [&](spv::Op opcode) {
      if (isOrdered)
        Instruction(f, "interlock", opcode, Instruction::Waits).emit();
    };
    lock(spv::OpBeginInvocationInterlockEXT);
    emitBody(f);
    lock(spv::OpEndInvocationInterlockEXT);
  });

  cir::FuncOp op = wrapper.getOp();
  setLinkage(module, op, LinkageKind::ExternalLinkage);
  module.addLLVMAttr(op, "hlsl.shader", module.attrs.getStringAttr(stage.name));
  if (module.lang.HLSLSpvEnableMaximalReconvergence)
    module.addLLVMAttr(op, "enable-maximal-reconvergence",
                       module.attrs.getStringAttr("true"));
  module.definitions.noteDefiner(wrapper.symbol, main.callee);
  if (!module.shader->options.EntryName.empty())
    described.Name = module.shader->options.EntryName;
  llvm::append_range(described.Needs, module.shader->capabilities);
  llvm::append_range(described.Extensions, module.shader->extensions);
  module.shader->attach(op, described);
}

//===----------------------------------------------------------------------===//
// Outputs that the source writes itself
//===----------------------------------------------------------------------===//

bool EntryPoint::tryAppend(FunctionGen &f, const Place &vertex) {
  for (auto [decl, parameter] :
       llvm::zip(main.callee->parameters(), main.parameters))
    if (stage.stage == Geometry && parameter.isDirect &&
        f.ast.hasSameUnqualifiedType(Resource::of(getType(*decl))->Element,
                                     vertex.type))
      return interface.write(f, *parameter.output, vertex), true;
  return false;
}

/// Sets \p index to the subscript that picks the vertex, if \p e has one.
std::optional<EntryPoint::Port> EntryPoint::findOutput(const Expr *e,
                                                       const Expr *&index) {
  e = e->IgnoreParens();
  if (const auto *name = dyn_cast<DeclRefExpr>(e)) {
    for (auto [decl, parameter] :
         llvm::zip(main.callee->parameters(), main.parameters))
      if (parameter.isDirect &&
          (decl == name->getDecl() ||
           (!Annotation::of(*cast<Decl>(name->getDecl()->getDeclContext()),
                            "shader") &&
            shader::getMeshRole(*decl) ==
                shader::getMeshRole(*name->getDecl()) &&
            getType(*decl) ==
                shader::getValueType(module.ast, name->getType()))))
        return parameter.output;
    return std::nullopt;
  }
  if (shader::getBuiltinName(e) == "[]") {
    const auto *subscript = cast<CallExpr>(e);
    if (!isa<DeclRefExpr>(subscript->getArg(0)->IgnoreParens()))
      return std::nullopt;
    index = subscript->getArg(1);
    return findOutput(subscript->getArg(0), index);
  }
  const auto *member = dyn_cast<MemberExpr>(e);
  const auto *cast = dyn_cast<CastExpr>(e);
  const Expr *whole = member ? member->getBase()
                      : cast ? cast->getSubExpr()
                             : nullptr;
  std::optional<Port> port = whole && whole->getType()->isRecordType()
                                 ? findOutput(whole, index)
                                 : std::nullopt;
  if (!port)
    return port;
  const CXXRecordDecl *record = whole->getType()->getAsCXXRecordDecl();
  if (member)
    return StageInterface::getMember(*port, *record, member->getMemberDecl());
  for (const CXXBaseSpecifier *step : cast->path()) {
    const CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    port = StageInterface::getMember(*port, *std::exchange(record, base), base);
  }
  return port;
}

std::optional<Lvalue> EntryPoint::tryEmitOutput(FunctionGen &f, const Expr *e,
                                                bool isWritten) {
  const Expr *index = nullptr;
  std::optional<Port> port =
      stage.stage == Mesh ? findOutput(e, index) : std::nullopt;
  if (!port)
    return std::nullopt;
  Value vertex = index ? emitValue(f, index) : Value();
  if (vertex && port->count == 1 && !e->getType()->isRecordType())
    if (std::optional<Lvalue> output = interface.tryGetOutput(f, *port, vertex))
      return output;
  Lvalue copy = Lvalue::of(f.createShortLived(e->getType()));
  if (!vertex || !isWritten)
    module.error(e->getExprLoc(),
                 "this part of a mesh shader's output can only "
                 "be written, whole and for one vertex");
  else
    copy.onWritten = [&f, this, port, vertex, object = copy.object] {
      interface.write(f, *port, object, vertex);
    };
  return copy;
}
