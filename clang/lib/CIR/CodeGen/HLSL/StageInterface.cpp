//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Flattens an entry point's parameters and result into variables, numbers them,
// and copies between the two.
//
//===----------------------------------------------------------------------===//

#include "Instruction.h"
#include "Shader.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using llvm::spirv::Packing;
using llvm::spirv::Words;
using shader::Annotation;
using shader::Shape;
using Port = StageInterface::Port;

/// Far more than any device has.
static constexpr uint64_t maxScalars = 4096;

static uint32_t countLocations(const ASTContext &ast, QualType type) {
  if (Shape shape = Shape::of(type)) {
    unsigned rows = shape.Columns == 1 ? 1 : shape.Rows;
    return rows *
           (shape.size() / rows * ast.getTypeSize(shape.Element) > 128 ? 2 : 1);
  }
  if (const ConstantArrayType *array = ast.getAsConstantArrayType(type))
    return array->getZExtSize() * countLocations(ast, array->getElementType());
  uint32_t count = 0;
  shader::forEachMember(*type->getAsCXXRecordDecl(),
                        [&](QualType member, const FieldDecl *) {
                          count += countLocations(ast, member);
                        });
  return count;
}

static size_t countVariables(QualType type) {
  if (!type->isRecordType())
    return shader::countLeaves(type) != 0;
  size_t count = 0;
  shader::forEachMember(*type->getAsCXXRecordDecl(),
                        [&](QualType member, const FieldDecl *) {
                          count += countVariables(member);
                        });
  return count;
}

static void forEachVariable(FunctionGen &f, const Place &whole,
                            llvm::function_ref<void(const Place &)> visit) {
  if (whole.type->isRecordType())
    forEachPart(f, whole,
                [&](const Place &part) { forEachVariable(f, part, visit); });
  else if (shader::countLeaves(whole.type) != 0)
    visit(whole);
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void StageInterface::makeBuiltIn(Variable &leaf, const SystemValue &system) {
  ASTContext &ast = module.ast;
  bool isInput = !leaf.role.isOutput;
  Shape shape = Shape::of(ast.getBaseElementType(leaf.type));
  uint64_t count = shader::countLeaves(leaf.type);
  if (!shape || shape.Form == Shape::Matrix || count > system.count ||
      (!isInput && !system.isArray && count != system.count) ||
      shape.Element->isRealFloatingType() !=
          (system.lane == SystemValue::Float))
    return module.error(leaf.decl->getLocation(),
                        "'" + system.name + "' cannot be a " +
                            shader::quote(ast, leaf.type));
  QualType lane = system.lane == SystemValue::Float      ? ast.FloatTy
                  : system.lane == SystemValue::Bool     ? ast.BoolTy
                  : shape.Element->isSignedIntegerType() ? ast.IntTy
                                                         : ast.UnsignedIntTy;
  leaf.stored = system.isArray      ? getArrayOf(ast, lane, system.count)
                : system.count == 1 ? lane
                                    : ast.getExtVectorType(lane, system.count);
  leaf.builtIn = system.builtIn;
  if (!system.isPerVertex() && stage != Mesh)
    leaf.role.length = 0;
  if (stage != Pixel)
    return;
  if (system.builtIn == spv::BuiltInPosition)
    leaf.builtIn = spv::BuiltInFragCoord;
  if (system.builtIn == spv::BuiltInPrimitiveShadingRateKHR)
    leaf.builtIn = spv::BuiltInShadingRateKHR;
  if (system.builtIn == spv::BuiltInBaryCoordKHR &&
      llvm::is_contained(leaf.decorations, Words{spv::DecorationNoPerspective}))
    leaf.builtIn = spv::BuiltInBaryCoordNoPerspKHR;
}

void StageInterface::declareLeaf(Variable leaf) {
  SourceLocation loc = leaf.decl->getLocation();
  std::string name = leaf.decl->getNameAsString();
  bool isOutput = leaf.role.isOutput;
  Annotation own = Annotation::of(*leaf.decl, "vk::builtin");
  if (leaf.semantic.empty() && !own)
    return module.error(
        loc, (isa<FunctionDecl>(leaf.decl) ? "the result of '" : "'") + name +
                 "' needs a semantic");
  llvm::StringRef wanted = own ? own.getString(0) : leaf.semantic;
  const SystemValue *system = SystemValue::find(wanted, bool(own));
  bool isTarget = stage == Pixel && isOutput;
  leaf.stored = leaf.type;
  if (system && (stage & (isOutput ? system->outputs : system->inputs))) {
    makeBuiltIn(leaf, *system);
  } else if (isTarget && wanted.equals_insensitive("SV_Target")) {
    leaf.location = leaf.location.value_or(leaf.index);
  } else if (isTarget || (stage & (Compute | Amplification)) ||
             (stage == Mesh && !isOutput) ||
             (system ? !(stage & system->ordinary)
                     : own || wanted.starts_with_insensitive("SV_"))) {
    module.error(loc, "'" + wanted + "' is not an " +
                          (isOutput ? "output" : "input") + " of this stage");
  }
  // What is not interpolated is the value of the first vertex.
  if (auto flat = llvm::find(leaf.decorations, Words{spv::DecorationFlat});
      stage == Pixel && !isOutput && !leaf.builtIn &&
      flat != leaf.decorations.end() &&
      module.shader->mentions("GetAttributeAtVertex")) {
    *flat = {spv::DecorationPerVertexKHR};
    leaf.role.length = 3;
  }
  if (Annotation index = Annotation::of(*leaf.decl, "vk::index")) {
    if (!isTarget || index.getNumber(0) > 1)
      module.error(index.getLoc(), "'vk::index' is 0 or 1, on an 'SV_Target'");
    leaf.decorations.push_back({spv::DecorationIndex, index.getNumber(0)});
  }
  // Two inputs may read one built-in.
  for (const Variable &other : variables)
    if (other.role.isOutput == isOutput && other.index == leaf.index && !own &&
        other.role.isPerPatch == leaf.role.isPerPatch &&
        (isOutput || !leaf.builtIn) &&
        wanted.equals_insensitive(other.semantic))
      module.error(loc, "the semantic '" + leaf.spelling + "' is used twice");
  module.shader->noteRequirements(*leaf.decl);
  variables.push_back(std::move(leaf));
}

/// \p next has what the enclosing declarations give.
void StageInterface::declareParts(Variable next) {
  const NamedDecl &decl = *next.decl;
  if (Annotation own = Annotation::of(decl, ":semantic");
      own && next.semantic.empty()) {
    next.spelling = own.getString(0);
    next.semantic = own.getString(0).rtrim("0123456789");
    own.getString(0)
        .drop_front(next.semantic.size())
        .getAsInteger(10, next.index);
  }
  if (Annotation own = Annotation::of(decl, "vk::location");
      own && !next.location)
    next.location = own.getNumber(0);
  for (auto [name, decoration] :
       {std::pair("nointerpolation", spv::DecorationFlat),
        {"noperspective", spv::DecorationNoPerspective},
        {"centroid", spv::DecorationCentroid},
        {"sample", spv::DecorationSample}})
    if (Annotation::of(decl, name) &&
        !llvm::is_contained(next.decorations, Words{decoration}))
      next.decorations.push_back({decoration});
  if (countVariables(next.type) == 0 || module.hasFailed())
    return;
  if (!next.type->isRecordType())
    return declareLeaf(std::move(next));
  shader::forEachMember(*next.type->getAsCXXRecordDecl(),
                        [&](QualType type, const FieldDecl *field) {
                          Variable member = next;
                          member.type = type.getUnqualifiedType();
                          member.decl = field ? cast<NamedDecl>(field)
                                              : type->getAsCXXRecordDecl();
                          declareParts(member);
                          // The members share out a semantic or a location of
                          // the whole.
                          uint32_t count = countLocations(module.ast, type);
                          if (next.location)
                            *next.location += count;
                          if (!next.semantic.empty())
                            next.spelling = next.semantic +
                                            std::to_string(next.index += count);
                        });
}

Port StageInterface::declare(const NamedDecl &decl, QualType type, Role role) {
  size_t first = variables.size();
  if (shader::holdsResource(type) || type->isPointerType())
    module.error(decl.getLocation(),
                 "an entry point cannot take or return a resource");
  else if (shader::countLeaves(type) > maxScalars || role.length > maxScalars)
    module.error(decl.getLocation(),
                 "this is too large to pass between stages");
  else if (!type->isVoidType())
    declareParts({&decl, shader::getValueType(module.ast, type), role});
  return {first, variables.size() - first};
}

Port StageInterface::declare(spv::BuiltIn builtIn, QualType type, Role role) {
  Variable &leaf = variables.emplace_back(Variable{nullptr, type, role});
  leaf.builtIn = builtIn;
  leaf.stored = type;
  return {variables.size() - 1, 1};
}

void StageInterface::keepUnused(FunctionGen &f) {
  if (module.shader->options.KeepsInterface)
    for (const Variable &leaf : variables)
      keepVariable(f, f.getAddress(getSymbol(leaf.global)));
}

bool StageInterface::has(spv::BuiltIn builtIn) const {
  return llvm::any_of(
      variables, [&](const Variable &leaf) { return leaf.builtIn == builtIn; });
}

bool StageInterface::fits(Port port, QualType type) const {
  if (countVariables(type) != port.count)
    return false;
  if (!type->isRecordType())
    return port.count == 0 ||
           module.ast.hasSameUnqualifiedType(variables[port.first].type, type);
  bool all = true;
  shader::forEachMember(*type->getAsCXXRecordDecl(),
                        [&](QualType member, const FieldDecl *) {
                          port.count = countVariables(member);
                          all &= fits(port, member);
                          port.first += port.count;
                        });
  return all;
}

void StageInterface::assignLocations(bool isOutput) {
  llvm::SmallVector<Variable *> placed;
  for (Variable &leaf : variables)
    if (!leaf.builtIn && leaf.role.isOutput == isOutput)
      placed.push_back(&leaf);
  // The two tessellation stages may declare their patches in either order.
  if (module.shader->options.SortsLocations ||
      stage == (isOutput ? Hull : Domain))
    llvm::sort(placed, [](const Variable *a, const Variable *b) {
      return std::tie(a->spelling, a->role.isPerPatch) <
             std::tie(b->spelling, b->role.isPerPatch);
    });
  bool isExplicit = llvm::any_of(placed, std::mem_fn(&Variable::location));
  llvm::DenseSet<std::pair<uint64_t, unsigned>> taken;
  uint32_t next = 0;
  for (Variable *leaf : placed) {
    SourceLocation loc = leaf->decl->getLocation();
    if (isExplicit && !leaf->location)
      module.error(loc, llvm::Twine("if one ") +
                            (isOutput ? "output" : "input") +
                            " has a 'vk::location', all need one");
    leaf->location = leaf->location.value_or(next);
    next = *leaf->location + countLocations(module.ast, leaf->type);
    bool isSecond =
        llvm::is_contained(leaf->decorations, Words{spv::DecorationIndex, 1});
    for (uint64_t at = *leaf->location; at < next; ++at)
      if (!taken.insert({at, isSecond}).second)
        module.error(loc, "location " + llvm::Twine(at) + " is used twice");
  }
}

/// The distances share one array, in the order of their indices.
void StageInterface::joinDistances(spv::BuiltIn builtIn, bool isOutput) {
  llvm::SmallVector<Variable *> parts;
  for (Variable &leaf : variables)
    if (leaf.builtIn == builtIn && leaf.role.isOutput == isOutput)
      parts.push_back(&leaf);
  llvm::sort(parts,
             [](Variable *a, Variable *b) { return a->index < b->index; });
  unsigned count = 0;
  for (Variable *leaf : parts)
    leaf->start = std::exchange(count, count + shader::countLeaves(leaf->type));
  for (Variable *leaf : parts)
    leaf->stored = getArrayOf(module.ast, module.ast.FloatTy, count);
}

/// Returns what a built-in needs, where that depends on the stage.
static llvm::spirv::Capabilities getNeeds(spv::BuiltIn builtIn, Stage stage,
                                          unsigned version) {
  bool picksView =
      builtIn == spv::BuiltInLayer || builtIn == spv::BuiltInViewportIndex;
  if (picksView && (stage & (Vertex | Domain)))
    return {version < 5 ? spv::CapabilityShaderViewportIndexLayerEXT
            : builtIn == spv::BuiltInLayer
                ? spv::CapabilityShaderLayer
                : spv::CapabilityShaderViewportIndex};
  if ((picksView && stage == Mesh) ||
      (builtIn == spv::BuiltInPrimitiveId && stage != Pixel))
    return {spv::CapabilityShader};
  return {};
}

void StageInterface::addGlobal(Variable &leaf, llvm::spirv::EntryPoint &entry) {
  const shader::Options &options = module.shader->options;
  bool isOutput = leaf.role.isOutput;
  for (const Variable &other : variables)
    if (other.global && leaf.builtIn && other.builtIn == leaf.builtIn &&
        other.role.isOutput == isOutput) {
      leaf.global = other.global;
      leaf.stored = other.stored;
      return;
    }
  QualType type = leaf.role.length
                      ? getArrayOf(module.ast, leaf.stored, leaf.role.length)
                      : leaf.stored;
  // Only a built-in can be a bool.
  llvm::spirv::ShaderVariable described = {
      isOutput ? spv::StorageClassOutput : spv::StorageClassInput,
      leaf.builtIn ? leaf.semantic : leaf.semantic + std::to_string(leaf.index),
      shader::describe(module.ast, type, {/*Default=*/true},
                       /*IsRowMajor=*/true,
                       leaf.builtIn ? Packing::None : Packing::Tight)};
  if (options.IsDXC)
    described.Name =
        leaf.builtIn ? "" : (isOutput ? "out.var." : "in.var.") + leaf.spelling;
  if (options.Reflects && !leaf.spelling.empty())
    described.Notes.push_back({spv::DecorationUserSemantic, leaf.spelling});

  std::vector<Words> &decorations = described.Decorations = leaf.decorations;
  bool isInterpolated =
      stage == Pixel ? !isOutput : isOutput && (stage & (Vertex | Mesh));
  llvm::erase_if(decorations, [&](const Words &given) {
    return given[0] != spv::DecorationIndex &&
           (!isInterpolated ||
            (leaf.builtIn && (isOutput || given[0] == spv::DecorationFlat ||
                              given[0] == spv::DecorationNoPerspective)));
  });
  // DXC says so even where Vulkan does not ask for it.
  if (options.IsDXC && isInterpolated && Shape::of(leaf.stored) &&
      !Shape::of(leaf.stored).Element->isRealFloatingType() &&
      (!leaf.builtIn || !isOutput))
    decorations.push_back({spv::DecorationFlat});
  if (llvm::is_contained(decorations, Words{spv::DecorationSample}))
    entry.Needs.push_back(spv::CapabilitySampleRateShading);
  if (llvm::is_contained(decorations, Words{spv::DecorationPerVertexKHR}))
    described.Needs = {spv::CapabilityFragmentBarycentricKHR};
  if (leaf.builtIn) {
    decorations.push_back({spv::DecorationBuiltIn, *leaf.builtIn});
    described.Needs = getNeeds(*leaf.builtIn, stage, options.MinorVersion);
  } else {
    decorations.push_back({spv::DecorationLocation, *leaf.location});
  }
  if (leaf.role.isPerPatch &&
      (!leaf.builtIn ||
       llvm::is_contained({spv::BuiltInTessLevelOuter,
                           spv::BuiltInTessLevelInner, spv::BuiltInTessCoord},
                          *leaf.builtIn)))
    decorations.push_back({spv::DecorationPatch});
  if (leaf.role.isPerPrimitive)
    decorations.push_back({spv::DecorationPerPrimitiveEXT});
  if (leaf.builtIn == spv::BuiltInPosition && isOutput &&
      Annotation::of(*leaf.decl, "precise"))
    decorations.push_back({spv::DecorationInvariant});
  if (leaf.builtIn == spv::BuiltInHelperInvocation && options.MinorVersion >= 6)
    decorations.push_back({spv::DecorationVolatile});
  leaf.global = addVariable(module, module.types.get(type), described);
}

void StageInterface::finish(llvm::spirv::EntryPoint &entry) {
  if (has(spv::BuiltInInstanceIndex) &&
      module.shader->options.SubtractsBaseInstance)
    declare(spv::BuiltInBaseInstance, module.ast.UnsignedIntTy, {});
  if (has(spv::BuiltInVertexIndex) &&
      module.shader->options.SubtractsBaseVertex)
    declare(spv::BuiltInBaseVertex, module.ast.UnsignedIntTy, {});
  for (bool isOutput : {false, true}) {
    assignLocations(isOutput);
    joinDistances(spv::BuiltInClipDistance, isOutput);
    joinDistances(spv::BuiltInCullDistance, isOutput);
  }
  for (Variable &leaf : variables) {
    if (module.hasFailed())
      return;
    addGlobal(leaf, entry);
    if (leaf.builtIn == spv::BuiltInFragStencilRefEXT)
      entry.Modes.push_back({spv::ExecutionModeStencilRefReplacingEXT});
    if (leaf.builtIn != spv::BuiltInFragDepth)
      continue;
    entry.Modes.push_back({spv::ExecutionModeDepthReplacing});
    if (llvm::StringRef name = leaf.semantic;
        name.ends_with_insensitive("Equal"))
      entry.Modes.push_back({name.contains_insensitive("Less")
                                 ? spv::ExecutionModeDepthLess
                                 : spv::ExecutionModeDepthGreater});
  }
}

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

Port StageInterface::getMember(Port whole, const CXXRecordDecl &record,
                               const Decl *fieldOrBase) {
  Port part;
  shader::forEachMember(record, [&](QualType type, const FieldDecl *field) {
    size_t count = countVariables(type);
    if (declaresSameEntity(field ? cast<Decl>(field)
                                 : type->getAsCXXRecordDecl(),
                           fieldOrBase))
      part = {whole.first, count};
    whole.first += count;
  });
  return part;
}

bool StageInterface::invertsY(const Variable &leaf) const {
  return module.shader->options.InvertsY &&
         leaf.builtIn == spv::BuiltInPosition && stage != Hull;
}

Place StageInterface::getPlace(FunctionGen &f, const Variable &leaf,
                               Value vertex) {
  Address address = {f.getAddress(getSymbol(leaf.global)), {}};
  if (leaf.role.length)
    address = getElement(f, address, vertex ? vertex : Number::getUInt(f, 0));
  return {address, leaf.stored};
}

void StageInterface::read(FunctionGen &f, Port port, const Place &dest,
                          Value vertex) {
  const shader::Options &options = module.shader->options;
  forEachVariable(f, dest, [&](const Place &part) {
    const Variable &leaf = variables[port.first++];
    Place source = getPlace(f, leaf, vertex);
    if (!Shape::of(leaf.stored) || !Shape::of(leaf.type)) {
      if (!leaf.builtIn)
        return copy(f, part, source);
      Rows scalars = getScalars(f, source);
      scalars.erase(scalars.begin(), scalars.begin() + leaf.start);
      if (Rows rows = flatten(f, scalars, part.type, part); !rows.empty())
        storeRows(f, rows, part);
      return;
    }
    Rows rows = loadRows(f, source);
    Number &value = rows[0];
    if (leaf.builtIn == spv::BuiltInFragCoord && options.InvertsW)
      value = value.replace(Number::getUInt(f, 3), value[3].like(1) / value[3]);
    std::optional<spv::BuiltIn> base;
    if (leaf.builtIn == spv::BuiltInInstanceIndex &&
        options.SubtractsBaseInstance)
      base = spv::BuiltInBaseInstance;
    if (leaf.builtIn == spv::BuiltInVertexIndex && options.SubtractsBaseVertex)
      base = spv::BuiltInBaseVertex;
    if (base) {
      auto found =
          llvm::find_if(variables, [&](auto &v) { return v.builtIn == base; });
      value =
          value - loadRows(f, getPlace(f, *found, {}))[0].to(value.getType());
    }
    storeRows(f, convertRows(f, rows, leaf.stored, leaf.type), part);
  });
}

std::optional<Lvalue> StageInterface::tryGetOutput(FunctionGen &f, Port port,
                                                   Value vertex) {
  const Variable &leaf = variables[port.first];
  if (port.count != 1 || !f.ast.hasSameType(leaf.stored, leaf.type))
    return std::nullopt;
  Lvalue output = Lvalue::of(getPlace(f, leaf, vertex));
  output.invertsY = invertsY(leaf);
  return output;
}

void StageInterface::write(FunctionGen &f, Port port, const Place &source,
                           Value vertex) {
  forEachVariable(f, source, [&](const Place &part) {
    const Variable &leaf = variables[port.first++];
    Lvalue output = Lvalue::of(getPlace(f, leaf, vertex));
    output.invertsY = invertsY(leaf);
    output.isPrecise = leaf.decl && Annotation::of(*leaf.decl, "precise");
    if (!leaf.builtIn || (Shape::of(leaf.stored) && Shape::of(leaf.type)))
      return assign(f, output, part);
    Rows scalars = getScalars(f, part);
    if (Shape shape = Shape::of(leaf.stored))
      return hlsl::write(f, output, {Number::join(scalars).to(shape.Element)});
    for (auto [index, scalar] : llvm::enumerate(scalars)) {
      Place element =
          getElement(f, output.object, Number::getUInt(f, leaf.start + index));
      storeRows(f, {scalar.to(element.type)}, element);
    }
  });
}
