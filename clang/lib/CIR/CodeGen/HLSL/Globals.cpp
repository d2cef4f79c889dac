//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a shader's static, `groupshared` and constant variables.
//
//===----------------------------------------------------------------------===//

#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Function/Declarations.h"
#include "Instruction.h"
#include "Shader.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using llvm::spirv::Packing;
using llvm::spirv::ShaderVariable;
using shader::Annotation;
using shader::Storage;

static Place getPlace(FunctionGen &f, cir::GlobalOp global, QualType type) {
  return {
      f.builder.retype({f.getAddress(getSymbol(global)), {}}, f.getType(type)),
      type};
}

static cir::GlobalOp
addPlain(ModuleGen &module, spv::StorageClass storage, QualType type,
         llvm::StringRef name,
         std::vector<llvm::spirv::Words> decorations = {}) {
  if (shader::holdsResource(type))
    module.error({}, "'" + name + "' cannot hold a resource");
  ShaderVariable described = {storage, name.str(),
                              module.shader->describe(type, Packing::None)};
  described.Decorations = std::move(decorations);
  return addVariable(module, module.types.get(type), described);
}

static cir::GlobalOp addInternal(ModuleGen &module, const llvm::Twine &name,
                                 mlir::TypedAttr value) {
  cir::GlobalOp global = module.symbols.addGlobal(
      name, value.getType(), module.getLoc(module.current));
  global.setLinkage(cir::GlobalLinkageKind::InternalLinkage);
  global.setSymVisibility("private");
  global.setInitialValueAttr(value);
  return global;
}

static Annotation getBuiltInAttribute(const VarDecl &decl) {
  Annotation input = Annotation::of(decl, "vk::ext_builtin_input");
  return input ? input : Annotation::of(decl, "vk::ext_builtin_output");
}

/// Returns the initial value, or null if it takes code.
mlir::TypedAttr Globals::fold(const VarDecl *decl) {
  const Expr *init = decl->getAnyInitializer();
  if (!init || shader::getBuiltinName(init) == "zero")
    return cir::getZeroAttr(module.types.get(decl->getType()));
  llvm::SmallVector<APValue> scalars;
  return module.shader->folder.fold(init, scalars)
             ? getConstant(module, scalars, decl->getType())
             : nullptr;
}

cir::GlobalOp Globals::declareStatic(const VarDecl *decl) {
  mlir::TypedAttr value = fold(decl);
  cir::GlobalOp global = addInternal(
      module, decl->getName(),
      value ? value : cir::getZeroAttr(module.types.get(decl->getType())));
  global.setConstant(value && decl->getType().isConstant(module.ast));
  return global;
}

cir::GlobalOp Globals::get(const VarDecl *decl) {
  if (cir::GlobalOp known = variables.lookup(decl->getCanonicalDecl()))
    return known;
  llvm::SaveAndRestore current(module.current, decl->getLocation());
  module.attributes.check(decl);
  cir::GlobalOp global;
  if (Annotation builtIn = getBuiltInAttribute(*decl))
    global =
        addPlain(module,
                 builtIn.getName().ends_with("input") ? spv::StorageClassInput
                                                      : spv::StorageClassOutput,
                 decl->getType(), decl->getName(),
                 {{spv::DecorationBuiltIn, builtIn.getNumber(0)}});
  else if (shader::getStorage(*decl) == Storage::GroupShared)
    global = addPlain(module, spv::StorageClassWorkgroup, decl->getType(),
                      decl->getName());
  else
    global = declareStatic(decl);
  module.shader->noteRequirements(*decl);
  return variables[decl->getCanonicalDecl()] = global;
}

void Globals::emitInitializer(FunctionGen &f, const VarDecl *decl) {
  At at(f, decl->getLocation());
  FullExpression scope(f);
  Place place = getPlace(f, get(decl), decl->getType());
  emitInit(f, decl->getAnyInitializer(), place);
  applyPrecise(f, decl, place);
}

void Globals::declare(llvm::ArrayRef<const VarDecl *> all) {
  llvm::SmallVector<const VarDecl *> uniforms, computed;
  for (const VarDecl *decl : all) {
    if (shader::getStorage(*decl) == Storage::Uniform &&
        !Annotation::of(*decl, ":default") && !getBuiltInAttribute(*decl)) {
      module.attributes.check(decl);
      uniforms.push_back(decl);
      continue;
    }
    for (llvm::StringRef name :
         {"vk::binding", "vk::push_constant", ":packoffset"})
      if (Annotation given = Annotation::of(*decl, name))
        module.error(given.getLoc(),
                     "'" + name.ltrim(':') +
                         "' applies only to what the host gives");
    if (decl->hasInit() && getBuiltInAttribute(*decl))
      module.error(decl->getLocation(),
                   "a built-in cannot have an initializer");
    if (decl->hasInit() && !fold(decl))
      computed.push_back(decl);
  }
  module.shader->uniforms.declare(uniforms);
  if (computed.empty() || module.hasFailed())
    return;
  initializer = declareHelper(module, "init.statics",
                              module.getRuntimeType(module.ast.VoidTy, {}));
  defineHelper(module, *initializer, [&](FunctionGen &f) {
    for (const VarDecl *decl : computed)
      emitInitializer(f, decl);
  });
}

void Globals::initialize(FunctionGen &f) {
  if (initializer)
    emitCallOf(f, initializer->symbol, initializer->getType(), nullptr, {});
}

void Globals::addConstructor() {
  if (initializer)
    module.op->setAttr(cir::CIRDialect::ctorsAttrName,
                       module.attrs.getArrayAttr(cir::GlobalCtorAttr::get(
                           module.context, initializer->symbol.name.getAttr(),
                           cir::FuncOp::defaultPriority, nullptr)));
}

/// A query is a variable of SPIR-V, to which the shader's own points.
static void declareQuery(FunctionGen &f, const VarDecl *decl,
                         const Place &place) {
  using llvm::spirv::DataType;
  forEachRow(f, place.address, [&](Address pointer) {
    ShaderVariable described = {spv::StorageClassPrivate,
                                decl->getNameAsString(),
                                DataType::get(DataType::RayQuery)};
    described.Needs = {spv::CapabilityRayQueryKHR};
    Value query = f.getAddress(
        getSymbol(addVariable(f.module, f.module.types.intType, described)));
    f.builder.createStore(f.builder.createBitcast(query, f.builder.voidPtrType),
                          pointer);
  });
}

void Globals::declareLocal(FunctionGen &f, const VarDecl *decl) {
  // A table is one constant, and not stores that each thread repeats.
  if ((decl->isStaticLocal() || module.shader->folder.fold(*decl)) &&
      fold(decl))
    return;
  if (decl->hasLocalStorage())
    return emitLocal(f, decl, [&](const Place &place) {
      auto resource =
          shader::Resource::of(f.ast.getBaseElementType(place.type));
      if (!decl->hasInit() && resource && resource->Kind == resource->RayQuery)
        declareQuery(f, decl, place);
      if (!decl->hasInit() || !f.builder.isReachable())
        return;
      FullExpression scope(f);
      emitInit(f, decl->getInit(), place);
      applyPrecise(f, decl, place);
    });
  Address done = {f.getAddress(getSymbol(addInternal(
                      module, "init.done." + decl->getName(),
                      cir::BoolAttr::get(f.builder.boolType, false)))),
                  {}};
  f.builder.createIf(~Number(f, f.builder.createLoad(done)), [&] {
    emitInitializer(f, decl);
    f.builder.createStore(f.builder.getBool(true), done);
  });
}

void CIRGen::hlsl::emitVariable(FunctionGen &f, const VarDecl *decl) {
  f.module.shader->globals.declareLocal(f, decl);
}

static const VarDecl *getVariable(const Expr *e) {
  if (const auto *member = dyn_cast<MemberExpr>(e = e->IgnoreParens()))
    return dyn_cast<VarDecl>(member->getMemberDecl());
  const auto *name = dyn_cast<DeclRefExpr>(e);
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

Value Globals::tryEmitConstant(FunctionGen &f, const Expr *e) {
  const VarDecl *decl = getVariable(e);
  if (!decl || isAggregate(decl->getType()))
    return {};
  if (const auto *scalars = module.shader->folder.fold(*decl))
    return f.builder.getConstant(
        getConstant(module, *scalars, decl->getType()));
  Annotation value = Annotation::of(*decl, ":default");
  if (!value)
    return {};
  using Operation = Instruction::Operation;
  return Instruction(f, decl->getName(), spv::OpSpecConstant)
      .literal(Annotation::of(*decl, "vk::constant_id").getNumber(0))
      .emit(f.getType(e),
            e->getType()->isSignedIntegerType() ? Operation::AsSigned
                                                : Operation::Plain,
            emitValue(f, value.getArgument(0)));
}

std::optional<Place> Globals::tryEmitVariable(FunctionGen &f, const Expr *e) {
  const VarDecl *decl = getVariable(e);
  if (!decl || f.locals.contains(decl))
    return std::nullopt;
  if (const auto *member = dyn_cast<MemberExpr>(e))
    emitIgnored(f, member->getBase());
  if (Value known = tryEmitConstant(f, e))
    return toPlace(f, {e->getType(), e->getType(), {}, {}, {{f, known}}});
  Storage storage = shader::getStorage(*decl);
  if (storage == Storage::Uniform && !getBuiltInAttribute(*decl))
    return module.shader->uniforms.emitVariable(f, decl);
  if (storage == Storage::Local && !module.shader->folder.fold(*decl))
    return std::nullopt;
  return getPlace(f, get(decl), e->getType());
}

Place Globals::getBuiltIn(FunctionGen &f, spv::BuiltIn kind, QualType type) {
  cir::GlobalOp &global = builtIns[kind];
  if (!global) {
    ShaderVariable described = {spv::StorageClassInput, "",
                                module.shader->describe(type, Packing::None)};
    described.Decorations = {{spv::DecorationBuiltIn, kind}};
    // A hit shader needs no other stage's capability to know its primitive.
    if (kind == spv::BuiltInPrimitiveId)
      described.Needs = {spv::CapabilityShader};
    global = addVariable(module, f.getType(type), described);
  }
  return getPlace(f, global, type);
}

Place Globals::getShared(FunctionGen &f, spv::StorageClass storage,
                         QualType type, llvm::StringRef name) {
  if (!shared.contains({storage, f.getType(type)})) {
    std::vector<llvm::spirv::Words> decorations;
    if (storage == spv::StorageClassRayPayloadKHR ||
        storage == spv::StorageClassCallableDataKHR)
      decorations = {{spv::DecorationLocation,
                      uint32_t(llvm::count_if(shared, [&](auto &other) {
                        return other.first.first == storage;
                      }))}};
    shared[{storage, f.getType(type)}] =
        addPlain(module, storage, type, name, decorations);
  }
  return getPlace(f, shared[{storage, f.getType(type)}], type);
}

bool Globals::tryMove(const Expr *e, spv::StorageClass storage) {
  const VarDecl *decl = getVariable(e);
  if (!decl || shader::getStorage(*decl) != Storage::GroupShared)
    return false;
  module.shader->attach(
      get(decl),
      ShaderVariable{storage, decl->getNameAsString(),
                     module.shader->describe(decl->getType(), Packing::None)});
  return true;
}
