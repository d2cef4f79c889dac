//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the blocks and the descriptors of a shader's uniforms, and finds
// those that an expression names.
//
//===----------------------------------------------------------------------===//

#include "Expr/Expressions.h"
#include "Instruction.h"
#include "Shader.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using llvm::spirv::DataType;
using llvm::spirv::DescriptorBinding;
using llvm::spirv::ShaderVariable;
using shader::Annotation;
using shader::Resource;

/// Each resource of an array of structs is a variable of its own.
static constexpr uint64_t maxParts = 4096;

/// Counts the descriptors of a resource or an array. It is 0 without a bound.
static uint64_t countDescriptors(const ASTContext &ast, QualType type) {
  if (type->isIncompleteArrayType())
    return 0;
  const ConstantArrayType *array = ast.getAsConstantArrayType(type);
  return array ? ast.getConstantArrayElementCount(array) : 1;
}

static size_t countRegisters(const Decl &decl) {
  return llvm::count_if(Annotation::all(decl), [](Annotation given) {
    return given.getName() == ":register";
  });
}

/// Returns \p type with an empty record in place of each pointer.
static mlir::Type dropPointers(mlir::Type type) {
  if (auto array = mlir::dyn_cast<cir::ArrayType>(type))
    return cir::ArrayType::get(dropPointers(array.getElementType()),
                               array.getSize());
  llvm::SmallVector<mlir::Type> members;
  if (auto record = mlir::dyn_cast<cir::RecordType>(type))
    members = llvm::map_to_vector(record.getMembers(), dropPointers);
  else if (!mlir::isa<cir::PointerType>(type))
    return type;
  return cir::StructType::get(type.getContext(), {members, {}, false});
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void Uniforms::bind(cir::GlobalOp global, const DescriptorBinding &bound,
                    bool isArray) {
  module.shader->attach(global, bound);
  if (module.shader->options.KeepsBindings && !bound.OnlyIfUsed)
    kept.emplace_back(global, isArray);
}

Uniforms::Node Uniforms::declareDescriptors(QualType type,
                                            ShaderVariable described,
                                            const DescriptorBinding &bound,
                                            DescriptorBinding counted) {
  QualType element = module.ast.getBaseElementType(type);
  std::optional<Resource> resource = Resource::of(element);
  if (type->isArrayType())
    described.Descriptors = countDescriptors(module.ast, type);
  mlir::Type word = module.types.intType;
  mlir::Type held = word;
  if (!resource && !type->isArrayType())
    held = module.types.get(type);
  else if (resource && resource->Kind == Resource::Structured)
    held = cir::ArrayType::get(module.types.get(resource->Element), 0);
  else if (resource && resource->Kind == Resource::ByteAddress)
    held = cir::ArrayType::get(word, 0);
  Node node = {addVariable(module, held, described)};
  bind(node.descriptor, bound, type->isArrayType());
  if (!resource || !resource->hasCounter())
    return node;
  ShaderVariable counter = describeCounter(module, described.Name);
  counter.Descriptors = described.Descriptors;
  counter.Decorations = described.Decorations;
  node.counter = addVariable(module, word, counter);
  node.isCounted = resource->IsQueue || !module.shader->options.IsDXC;
  counted.OnlyIfUsed |= !resource->IsQueue || !module.shader->options.IsDXC;
  bind(node.counter, counted, type->isArrayType());
  return node;
}

Uniforms::Node Uniforms::declareResources(QualType type,
                                          const std::string &name,
                                          Owner &owner) {
  Node node;
  if (!shader::holdsResource(type) || module.hasFailed())
    return node;
  const ConstantArrayType *array = module.ast.getAsConstantArrayType(type);
  QualType element = module.ast.getBaseElementType(type);
  if (std::optional<Resource> resource = Resource::of(element);
      resource && !(array && module.shader->options.FlattensArrays)) {
    ShaderVariable described = describeResource(module, element, owner.path);
    described.Name = name;
    char letter = getRegisterLetter(*resource);
    uint32_t &position =
        owner.positions[countRegisters(*owner.path[0]) > 1 ? letter : 0];
    DescriptorBinding bound =
        getBinding(module, *owner.path[0], letter, position);
    if (owner.path.size() > 1 || spreadsArrays)
      bound.Span =
          std::clamp<uint64_t>(countDescriptors(module.ast, type), 1, maxParts);
    position += bound.Span;
    ++owner.count;
    DescriptorBinding counted = {bound.Set};
    if (Annotation given =
            Annotation::of(*owner.path[0], "vk::counter_binding"))
      counted.Number = given.getNumber(0);
    // The parts of one variable get numbers in a row.
    if (!bound.Number && owner.first) {
      bound.Within = owner.run.Span;
      owner.run.Span += bound.Span;
      module.shader->attach(owner.first, owner.run);
    }
    node = declareDescriptors(type, described, bound, counted);
    if (!bound.Number && !owner.first) {
      owner.first = node.descriptor;
      owner.run = bound;
    }
    return node;
  }
  if (array) {
    for (uint64_t index : llvm::seq(array->getZExtSize()))
      if (owner.count > maxParts)
        return module.error({}, "this variable has too many resources"), node;
      else
        node.parts.push_back(
            declareResources(array->getElementType(),
                             name + "[" + std::to_string(index) + "]", owner));
    return node;
  }
  shader::forEachMember(
      *type->getAsCXXRecordDecl(), [&](QualType part, const FieldDecl *field) {
        size_t depth = owner.path.size();
        if (field)
          owner.path.push_back(field);
        node.parts.push_back(declareResources(
            part, field ? name + "." + field->getNameAsString() : name, owner));
        owner.path.truncate(depth);
      });
  return node;
}

void Uniforms::declareResources(const VarDecl *decl) {
  module.current = decl->getLocation();
  if (tryDeclareWholeBlock(decl))
    return;
  if (!shader::holdsResource(decl->getType()))
    for (llvm::StringRef name :
         {"vk::binding", "vk::counter_binding", "vk::image_format",
          "vk::input_attachment_index", "vk::combinedImageSampler"})
      if (Annotation given = Annotation::of(*decl, name))
        module.error(given.getLoc(),
                     "'" + name + "' applies only to a resource");
  Owner owner = {{decl}};
  variables[decl].resources =
      declareResources(decl->getType(), decl->getNameAsString(), owner);
}

static std::optional<BlockKind> getBlockKind(const Decl &decl) {
  if (Annotation::of(decl, "vk::push_constant"))
    return BlockKind::PushConstant;
  if (Annotation::of(decl, "vk::shader_record_ext"))
    return BlockKind::ShaderRecord;
  const auto *variable = dyn_cast<VarDecl>(&decl);
  llvm::StringRef alias =
      variable ? shader::getLibraryAlias(variable->getType()) : "";
  if (alias == "TextureBuffer" || Annotation::of(decl, ":tbuffer"))
    return BlockKind::Texture;
  if (alias == "ConstantBuffer" || Annotation::of(decl, ":cbuffer"))
    return BlockKind::Constant;
  return std::nullopt;
}

bool Uniforms::tryDeclareWholeBlock(const VarDecl *decl) {
  std::optional<BlockKind> kind = getBlockKind(*decl);
  if (!kind)
    return false;
  QualType type = decl->getType();
  bool isBound = *kind <= BlockKind::Texture;
  ShaderVariable described = describeBlock(
      module, *kind, isBound ? module.ast.getBaseElementType(type) : type);
  described.Name = decl->getName();
  if (!isBound && Annotation::of(*decl, "vk::binding"))
    module.error({}, "'vk::binding' does not apply to a block that has no "
                     "descriptor");
  variables[decl].resources =
      isBound ? declareDescriptors(
                    type, described,
                    getBinding(module, *decl,
                               *kind == BlockKind::Texture ? 't' : 'b'),
                    {})
              : Node{addVariable(module, module.types.get(type), described)};
  return true;
}

static std::optional<uint32_t> getFixedOffset(const VarDecl &member) {
  for (llvm::StringRef name : {":packoffset", "vk::offset"})
    if (Annotation given = Annotation::of(member, name))
      return given.getNumber(0);
  Annotation slot = Annotation::of(member, ":register");
  if (slot && slot.getString(0) == "c" && !shader::getBuffer(member))
    return 16 * slot.getNumber(1);
  return std::nullopt;
}

/// Without a \p buffer, it is `$Globals`.
void Uniforms::declareBlock(const Decl *buffer,
                            llvm::ArrayRef<const VarDecl *> members) {
  BlockKind kind = buffer ? *getBlockKind(*buffer) : BlockKind::Constant;
  ShaderVariable block = describeBlock(module, kind);
  block.Name = buffer
                   ? Annotation::of(*buffer, Annotation::of(*buffer, ":cbuffer")
                                                 ? ":cbuffer"
                                                 : ":tbuffer")
                         .getString(0)
                   : "$Globals";
  block.Type.Name = "type." + block.Name;
  // The others follow the last that has an offset.
  std::multimap<uint32_t, const VarDecl *> sorted;
  for (const VarDecl *member : members)
    sorted.emplace(getFixedOffset(*member).value_or(-1), member);
  llvm::SmallVector<mlir::Type> types;
  llvm::SmallVector<const VarDecl *> held;
  for (const VarDecl *member : llvm::make_second_range(sorted)) {
    DataType data =
        module.shader->describe(member->getType(), block.Rule, member);
    if (getBlockKind(*member) ||
        (data.Kind == DataType::Struct && data.Parts.empty()))
      continue;
    data.MemberName = member->getName();
    data.FixedOffset = getFixedOffset(*member);
    block.Type.Parts.push_back(std::move(data));
    mlir::Type type = module.types.get(member->getType());
    types.push_back(
        shader::holdsResource(member->getType()) ? dropPointers(type) : type);
    held.push_back(member);
  }
  if (held.empty())
    return;

  module.current = (buffer ? buffer : held[0])->getLocation();
  cir::GlobalOp global = addVariable(
      module, cir::StructType::get(module.context, {types, {}, false}), block);
  block.Type.layOut(block.Rule);
  uint64_t end = 0;
  for (auto [index, member, data] : llvm::enumerate(held, block.Type.Parts)) {
    if (data.FixedOffset && data.Offset < end)
      module.error(member->getLocation(),
                   "'" + member->getName() +
                       "' overlaps the constant before it");
    end = data.Offset + data.Size;
    variables[member].block = global;
    variables[member].member = index;
  }
  const shader::Options &options = module.shader->options;
  DescriptorBinding bound = {options.DefaultSet};
  if (buffer)
    bound = getBinding(module, *buffer, kind == BlockKind::Texture ? 't' : 'b');
  else if (options.Globals)
    bound = {options.Globals->Set, options.Globals->Binding};
  else if (!options.Registers.empty())
    module.error({}, "with '-fvk-bind-register', a constant outside a buffer "
                     "needs '-fvk-bind-globals'");
  else if (options.ShiftsImplicitBindings)
    bound.Least = options.getShift('b', bound.Set);
  if (kind <= BlockKind::Texture)
    bind(global, bound, /*isArray=*/false);
}

void Uniforms::declareBuffer(const Decl *buffer,
                             llvm::ArrayRef<const VarDecl *> members) {
  bool isBlockFirst = !module.shader->options.IsDXC;
  if (isBlockFirst)
    declareBlock(buffer, members);
  for (const VarDecl *member : members)
    declareResources(member);
  if (!isBlockFirst)
    declareBlock(buffer, members);
}

void Uniforms::declare(llvm::ArrayRef<const VarDecl *> all) {
  llvm::DenseMap<const Decl *, llvm::SmallVector<const VarDecl *>> buffers;
  for (const VarDecl *decl : all)
    if (const Decl *buffer = shader::getBuffer(*decl);
        buffer ||
        (!getBlockKind(*decl) &&
         !Resource::of(module.ast.getBaseElementType(decl->getType()))))
      buffers[buffer].push_back(decl);

  spreadsArrays =
      module.shader->options.IsDXC &&
      llvm::any_of(buffers.lookup(nullptr), [](const VarDecl *decl) {
        return shader::holdsResource(decl->getType());
      });

  // DXC binds `$Globals` where its first constant stands.
  llvm::SmallVector<const VarDecl *> loose = buffers.lookup(nullptr);
  bool isLast = !module.shader->options.IsDXC;
  for (const VarDecl *decl : all) {
    const Decl *buffer = shader::getBuffer(*decl);
    if (!isLast && !loose.empty() && decl == loose[0])
      declareBlock(nullptr, loose);
    if (!buffer)
      declareResources(decl);
    else if (decl == buffers[buffer][0])
      declareBuffer(buffer, buffers[buffer]);
  }
  if (isLast)
    declareBlock(nullptr, loose);
}

//===----------------------------------------------------------------------===//
// Uses
//===----------------------------------------------------------------------===//

static const Expr *skipReads(const Expr *e) {
  const auto *cast = dyn_cast<CastExpr>(e = e->IgnoreParens());
  return cast && llvm::is_contained({CK_LValueToRValue, CK_NoOp},
                                    cast->getCastKind())
             ? skipReads(cast->getSubExpr())
             : e;
}

static const CallExpr *asSubscript(const Expr *e) {
  return shader::getBuiltinName(e) == "[]" ? cast<CallExpr>(e) : nullptr;
}

/// Returns the node that has all of \p e, which may be only some of its
/// descriptors.
Uniforms::Node *Uniforms::find(const Expr *e) {
  e = skipReads(e);
  if (const auto *name = dyn_cast<DeclRefExpr>(e)) {
    auto found = variables.find(dyn_cast<VarDecl>(name->getDecl()));
    return found == variables.end() ? nullptr : &found->second.resources;
  }
  const auto *member = dyn_cast<MemberExpr>(e);
  const CallExpr *subscript = asSubscript(e);
  if (!member && !subscript)
    return nullptr;
  const Expr *base =
      skipReads(member ? member->getBase() : subscript->getArg(0));
  Node *whole = find(base);
  if (!whole || whole->descriptor)
    return whole && subscript && base->getType()->isArrayType() ? whole
                                                                : nullptr;

  uint64_t position = 0;
  if (llvm::SmallVector<APValue, 1> known; subscript) {
    if (!module.shader->folder.fold(subscript->getArg(1), known))
      return nullptr;
    position = known[0].getInt().getZExtValue();
  } else {
    bool isPast = false;
    shader::forEachMember(*base->getType()->getAsCXXRecordDecl(),
                          [&](QualType, const FieldDecl *field) {
                            isPast |= field == member->getMemberDecl();
                            position += !isPast;
                          });
  }
  return position < whole->parts.size() ? &whole->parts[position] : nullptr;
}

/// Returns which of its node's descriptors \p e starts at, if it has
/// subscripts.
Number Uniforms::emitIndex(FunctionGen &f, const Expr *e) {
  const CallExpr *subscript = asSubscript(skipReads(e));
  if (!subscript || !find(subscript->getArg(0))->descriptor)
    return {};
  Number outer = emitIndex(f, subscript->getArg(0));
  Number own(f, emitValue(f, subscript->getArg(1)));
  if (subscript->getType()->isArrayType())
    own = own * countDescriptors(f.ast, subscript->getType());
  return outer ? outer + own : own;
}

static Value getDescriptor(FunctionGen &f, Value array, Value index) {
  array = f.builder.createBitcast(array, f.builder.voidPtrType);
  return index ? f.builder
                     .createIntrinsic("spv.resource.getpointer",
                                      f.builder.voidPtrType, {array, index})
                     .getResult()
               : array;
}

Value Uniforms::getAddress(FunctionGen &f, cir::GlobalOp global, Number index) {
  return global ? getDescriptor(f, f.getAddress(getSymbol(global)), index)
                : Value();
}

static Address getPointerField(FunctionGen &f, Address resource,
                               unsigned index) {
  return f.builder.createMember(
      resource, index, 0,
      f.builder.getStringAttr(index ? "counter" : "descriptor"));
}

void Uniforms::fill(FunctionGen &f, const Node &node, Number index,
                    const Place &dest) {
  const ConstantArrayType *array = f.ast.getAsConstantArrayType(dest.type);
  if (dest.type->isIncompleteArrayType() ||
      (node.descriptor && countDescriptors(f.ast, dest.type) > maxParts))
    return module.error({}, "an array of so many resources cannot be copied");
  if (array && (node.descriptor || !node.parts.empty())) {
    uint64_t step = countDescriptors(f.ast, array->getElementType());
    for (uint64_t at : llvm::seq(array->getZExtSize())) {
      Number own = Number::getUInt(f, at * step);
      fill(f, node.descriptor ? node : node.parts[at],
           !node.descriptor ? Number()
           : index          ? index + own
                            : own,
           getElement(f, dest, Number::getUInt(f, at)));
    }
  } else if (std::optional<Resource> resource = Resource::of(dest.type)) {
    usesOrdered |= resource->IsOrdered;
    for (auto [field, global] :
         llvm::enumerate(llvm::ArrayRef({node.descriptor, node.counter})))
      if (global)
        f.builder.createStore(getAddress(f, global, index),
                              getPointerField(f, dest.address, field));
  } else if (node.descriptor) {
    copy(f, dest, {{getAddress(f, node.descriptor, index), {}}, dest.type});
  } else if (const Node *next = node.parts.data(); !node.parts.empty()) {
    forEachPart(f, dest,
                [&](const Place &part) { fill(f, *next++, {}, part); });
  }
}

std::optional<Place> Uniforms::tryEmitBound(FunctionGen &f, const Expr *e) {
  const CallExpr *subscript = asSubscript(e);
  if (subscript && subscript->getArg(0)->getType()->isPointerType()) {
    Place resource = f.createShortLived(e->getType());
    Value array = emitValue(f, subscript->getArg(0));
    f.builder.createStore(
        getDescriptor(f, array, emitValue(f, subscript->getArg(1))),
        getPointerField(f, resource.address, 0));
    return resource;
  }
  const Node *node = find(e);
  if (!node || !node->descriptor)
    return std::nullopt;
  Number index = emitIndex(f, e);
  QualType type = e->getType();
  if (!type->isArrayType() && !Resource::of(type))
    return Place(f.builder.retype({getAddress(f, node->descriptor, index), {}},
                                  f.getType(type)),
                 type);
  Place copy = f.createShortLived(type);
  fill(f, *node, index, copy);
  return copy;
}

/// Copies what \p source has, which is all but the pointers of \p dest.
static void copyData(FunctionGen &f, Address dest, Address source) {
  llvm::SmallVector<Value> rows;
  forEachRow(f, source,
             [&](Address row) { rows.push_back(f.builder.createLoad(row)); });
  llvm::ArrayRef<Value> rest = rows;
  forEachRow(f, dest, [&](Address row) {
    if (!mlir::isa<cir::PointerType>(row.getElementType()))
      f.builder.createStore(rest.consume_front(), row);
  });
}

Place Uniforms::emitVariable(FunctionGen &f, const VarDecl *decl) {
  const Variable &variable = variables[decl];
  if (cir::GlobalOp whole = variable.resources.descriptor;
      whole && decl->getType()->isRecordType() &&
      !Resource::of(decl->getType()))
    return {{f.getAddress(getSymbol(whole)), {}}, decl->getType()};
  Address data;
  if (variable.block)
    data = f.builder.createMember({f.getAddress(getSymbol(variable.block)), {}},
                                  variable.member, 0,
                                  f.builder.getStringAttr(decl->getName()));
  if (data && variable.resources.parts.empty())
    return {data, decl->getType()};
  Place copy = f.createShortLived(decl->getType());
  if (data)
    copyData(f, copy.address, data);
  fill(f, variable.resources, {}, copy);
  return copy;
}

Handle Uniforms::emitHandle(FunctionGen &f, const Expr *e) {
  Resource resource = *Resource::of(e->getType());
  if (const Node *node = find(e); node && node->descriptor) {
    usesOrdered |= resource.IsOrdered;
    Number index = emitIndex(f, e);
    return {getAddress(f, node->descriptor, index),
            getAddress(f, node->counter, index)};
  }
  Address object = emitStableAggregate(f, e);
  Handle handle = {f.builder.createLoad(getPointerField(f, object, 0))};
  if (resource.hasCounter())
    handle.counter = f.builder.createLoad(getPointerField(f, object, 1));
  return handle;
}

Value Uniforms::emitDecay(FunctionGen &f, const Expr *e) {
  mlir::Type type =
      module.types.getPointerTo(f.ast.getBaseElementType(e->getType()));
  const Node *node = asSubscript(skipReads(e)) ? nullptr : find(e);
  if (node && node->descriptor)
    return f.builder.createBitcast(getAddress(f, node->descriptor, {}), type);
  module.error(e->getExprLoc(), "a parameter without a bound takes only a "
                                "global array of resources");
  return f.builder.getPoison(type);
}

void Uniforms::emitFromHeap(FunctionGen &f, const CallExpr *e,
                            const Place &dest) {
  const shader::Options &options = module.shader->options;
  std::optional<Resource> resource = Resource::of(dest.type);
  bool isSampler = resource && resource->Kind == Resource::Sampler;
  if (isSampler != e->getArg(0)->EvaluateKnownConstInt(f.ast).getBoolValue())
    return module.error(e->getExprLoc(),
                        "this heap has no " + shader::quote(f.ast, dest.type));
  QualType type = shader::getValueType(f.ast, dest.type);
  Node &node = heaps[type.getAsOpaquePtr()];
  if (!node.descriptor) {
    ShaderVariable described =
        resource ? describeResource(module, type, {})
                 : describeBlock(module, BlockKind::Constant, type);
    described.Name =
        isSampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
    // The modifier is on whatever the descriptor is assigned to.
    if (resource && resource->IsWritable && described.Decorations.empty() &&
        module.shader->mentions("globallycoherent"))
      described.Decorations.push_back({spv::DecorationCoherent});
    auto place = [&](shader::Options::Heap heap) {
      bool onlyIfUsed = heap == options.CounterHeap;
      DescriptorBinding bound = {0, {}, onlyIfUsed, 0, 1U + heap};
      if (const auto &slot = options.Heaps[heap])
        bound = {slot->Set, slot->Binding, onlyIfUsed};
      return bound;
    };
    node = declareDescriptors(
        f.ast.getIncompleteArrayType(type, ArraySizeModifier::Normal, 0),
        described,
        place(isSampler ? options.SamplerHeap : options.ResourceHeap),
        place(options.CounterHeap));
  }
  fill(f, node, {f, emitValue(f, e->getArg(1))}, dest);
}

void Uniforms::keepUnused(FunctionGen &f) {
  for (auto [global, isArray] : kept)
    keepVariable(
        f, getAddress(f, global, isArray ? Number::getUInt(f, 0) : Number()));
}

void Uniforms::noteCounter(const Expr *buffer) {
  if (Node *node = find(buffer);
      node && node->counter && !std::exchange(node->isCounted, true))
    node->counter->moveBefore(module.op.getBody(), module.op.getBody()->end());
}
