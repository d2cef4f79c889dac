//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Describes resources and blocks by the rules of DXC's manual.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using llvm::spirv::DataType;
using llvm::spirv::DescriptorBinding;
using llvm::spirv::ShaderVariable;
using shader::Annotation;
using shader::Resource;
using shader::Shape;

//===----------------------------------------------------------------------===//
// Bindings
//===----------------------------------------------------------------------===//

char CIRGen::hlsl::getRegisterLetter(const Resource &resource) {
  if (resource.Kind == Resource::Sampler)
    return 's';
  return resource.IsWritable ? 'u' : 't';
}

DescriptorBinding CIRGen::hlsl::getBinding(ModuleGen &module, const Decl &decl,
                                           char letter, uint32_t position) {
  constexpr uint32_t absent = -1;
  const shader::Options &options = module.shader->options;
  DescriptorBinding bound = {options.DefaultSet};
  // A struct may have a register for each kind of resource.
  Annotation slot = Annotation::of(decl, ":register");
  for (Annotation given : Annotation::all(decl))
    if (given.getName() == ":register" &&
        given.getString(0).starts_with(letter))
      slot = given;
  uint32_t number = slot ? slot.getNumber(1) : absent;
  if (slot && slot.getNumber(2) != absent)
    bound.Set = slot.getNumber(2);
  if (number != absent)
    letter = slot.getString(0)[0];

  if (!options.Registers.empty()) {
    auto found = options.Registers.find({letter, number, bound.Set});
    if (found != options.Registers.end())
      return {found->second.Set, found->second.Binding + position};
    module.error(decl.getLocation(),
                 "with '-fvk-bind-register', each resource needs a register "
                 "that the option names");
  }
  if (Annotation given = Annotation::of(decl, "vk::binding"))
    return {given.getNumber(1, options.DefaultSet),
            given.getNumber(0) + position};
  // A sampler that is combined with its texture has to stay with it.
  if (Annotation::of(decl, "vk::combinedImageSampler"))
    letter = 't';
  if (number != absent)
    bound.Number = number + options.getShift(letter, bound.Set) + position;
  else if (options.ShiftsImplicitBindings)
    bound.Least = options.getShift(letter, bound.Set);
  return bound;
}

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

static spv::ImageFormat findFormat(llvm::StringRef name) {
  // In the order of spv::ImageFormat.
  static constexpr llvm::StringLiteral names =
      "unknown rgba32f rgba16f r32f rgba8 rgba8snorm rg32f rg16f r11g11b10f "
      "r16f rgba16 rgb10a2 rg16 rg8 r16 r8 rgba16snorm rg16snorm rg8snorm "
      "r16snorm r8snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i "
      "rgba32ui rgba16ui rgba8ui r32ui rgb10a2ui rg32ui rg16ui rg8ui r16ui "
      "r8ui "
      "r64ui r64i";
  unsigned format = 0;
  for (llvm::StringRef known : llvm::split(names, ' ')) {
    if (name == known)
      return spv::ImageFormat(format);
    ++format;
  }
  return spv::ImageFormatMax;
}

/// Returns true if \p decl is a texture of a type such as `min16uint4`.
static bool hasMinimumPrecision(const Decl *decl) {
  const Type *type = cast<ValueDecl>(decl)->getType().getTypePtr();
  while (type->isArrayType())
    type = type->getAsArrayTypeUnsafe()->getElementType().getTypePtr();
  const auto *instance = type->getAs<TemplateSpecializationType>();
  if (!instance || instance->template_arguments().empty() ||
      instance->template_arguments()[0].getKind() != TemplateArgument::Type)
    return false;
  const auto *named =
      instance->template_arguments()[0].getAsType()->getAs<TypedefType>();
  return named && named->getDecl()->getName().starts_with("min1");
}

static spv::ImageFormat inferFormat(ModuleGen &module, QualType element,
                                    llvm::ArrayRef<const Decl *> decls) {
  const ASTContext &ast = module.ast;
  llvm::SmallVector<QualType> lanes;
  shader::appendLeaves(element, lanes);
  QualType lane = lanes[0]->isBooleanType() ? ast.UnsignedIntTy : lanes[0];
  uint64_t bits = ast.getTypeSize(lane);
  // DXC gives 16-bit formats to the types that only ask for less precision.
  if (module.shader->options.IsDXC && bits == 16)
    return spv::ImageFormatUnknown;
  if (module.shader->options.IsDXC &&
      (lane->isHalfType() ||
       (!decls.empty() && hasMinimumPrecision(decls.back()))))
    bits = 16;
  spv::ImageFormat format = findFormat(
      (llvm::StringRef("rgba").take_front(lanes.size()) + llvm::Twine(bits) +
       (lane->isRealFloatingType()                 ? "f"
        : lane->isSignedIntegerOrEnumerationType() ? "i"
                                                   : "ui"))
          .str());
  return format == spv::ImageFormatMax ? spv::ImageFormatUnknown : format;
}

/// Finds \p name on one of \p decls, or on a typedef that it is declared with.
static Annotation findAnnotation(llvm::ArrayRef<const Decl *> decls,
                                 llvm::StringRef name) {
  for (const Decl *decl : llvm::reverse(decls)) {
    if (Annotation own = Annotation::of(*decl, name))
      return own;
    QualType type = isa<ValueDecl>(decl)
                        ? cast<ValueDecl>(decl)->getType()
                        : cast<TypedefNameDecl>(decl)->getUnderlyingType();
    while (!type->getAs<TypedefType>() && type->isArrayType())
      type = type->getAsArrayTypeUnsafe()->getElementType();
    if (const auto *named = type->getAs<TypedefType>())
      if (Annotation found = findAnnotation(named->getDecl(), name))
        return found;
  }
  return Annotation();
}

static DataType describeImage(ModuleGen &module, const Resource &resource,
                              llvm::ArrayRef<const Decl *> decls) {
  const shader::Options &options = module.shader->options;
  QualType lane = getTexelLane(module.ast, resource.Element);
  if (lane->isDoubleType())
    module.error({}, "Vulkan has no textures or typed buffers of doubles");
  else if (module.ast.getTypeSize(lane) == 64 &&
           shader::countLeaves(resource.Element) > 1)
    module.error({}, "Vulkan has no texels of several 64-bit numbers");
  DataType image = DataType::get(
      resource.IsCombined || findAnnotation(decls, "vk::combinedImageSampler")
          ? DataType::SampledImage
          : DataType::Image,
      0, module.shader->describe(lane, llvm::spirv::Packing::Tight));
  image.Texture = resource.Image;
  if (Annotation given = findAnnotation(decls, "vk::image_format")) {
    image.Texture.Format = findFormat(given.getString(0));
    if (image.Texture.Format == spv::ImageFormatMax)
      module.error(given.getLoc(),
                   "there is no image format '" + given.getString(0) + "'");
  } else if (!module.lang.HLSLSpvUseUnknownImageFormat &&
             (resource.IsWritable ||
              (options.IsDXC && resource.Image.Dim == spv::DimBuffer))) {
    image.Texture.Format = inferFormat(module, resource.Element, decls);
  }
  return image;
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// Returns what DXC calls \p type within the name of another.
static std::string getTypeName(const ASTContext &ast, QualType type) {
  Shape shape = Shape::of(type);
  if (!shape)
    return type->isRecordType() ? type->getAsRecordDecl()->getNameAsString()
                                : "";
  std::string name = shader::spell(ast, shape.Element);
  if (shape.size() > 1)
    name = "v" +
           std::to_string(shape.Rows > 1 && shape.Columns > 1 ? shape.Columns
                                                              : shape.size()) +
           name;
  return shape.Rows > 1 && shape.Columns > 1
             ? "mat" + std::to_string(shape.Rows) + name
             : name;
}

static void noteUserType(ModuleGen &module, ShaderVariable &variable,
                         llvm::StringRef name, QualType element = {}) {
  if (module.shader->options.Reflects)
    variable.Notes.push_back(
        {spv::DecorationUserTypeGOOGLE,
         name.lower() +
             (element.isNull()
                  ? ""
                  : ":<" + shader::spell(module.ast, element) + ">")});
}

ShaderVariable
CIRGen::hlsl::describeResource(ModuleGen &module, QualType type,
                               llvm::ArrayRef<const Decl *> decls) {
  Resource resource = *Resource::of(type);
  ShaderVariable variable = {spv::StorageClassUniformConstant};
  switch (resource.Kind) {
  case Resource::Texture:
    variable.Type = describeImage(module, resource, decls);
    if (Annotation index = findAnnotation(decls, "vk::input_attachment_index"))
      variable.Decorations.push_back(
          {spv::DecorationInputAttachmentIndex, index.getNumber(0)});
    break;
  case Resource::Sampler:
    variable.Type = DataType::get(DataType::Sampler);
    return variable;
  case Resource::AccelerationStructure:
    variable.Type = DataType::get(DataType::AccelerationStructure);
    break;
  case Resource::Structured:
  case Resource::ByteAddress: {
    bool isRaw = resource.Kind == Resource::ByteAddress;
    variable.Class = spv::StorageClassStorageBuffer;
    variable.Rule = module.shader->options.getStoragePacking();
    variable.IsReadOnly = !resource.IsWritable;
    DataType element = module.shader->describe(
        isRaw ? module.ast.UnsignedIntTy : resource.Element, variable.Rule,
        decls.empty() ? nullptr : cast<DeclaratorDecl>(decls.back()));
    variable.Type = DataType::get(DataType::Struct, 0,
                                  DataType::get(DataType::Array, 0, element));
    variable.Type.Name =
        "type." + resource.Name.str() +
        (isRaw ? "" : "." + getTypeName(module.ast, resource.Element));
    break;
  }
  default:
    module.error({}, "the host cannot bind a '" + resource.Name + "'");
  }
  if (resource.IsOrdered ||
      (resource.IsWritable && findAnnotation(decls, "globallycoherent")))
    variable.Decorations.push_back({spv::DecorationCoherent});
  noteUserType(module, variable, resource.Name, resource.Element);
  return variable;
}

ShaderVariable CIRGen::hlsl::describeCounter(ModuleGen &module,
                                             llvm::StringRef buffer) {
  ShaderVariable counter = {
      spv::StorageClassStorageBuffer,
      module.shader->options.IsDXC ? "counter.var." + buffer.str()
                                   : buffer.str() + ".counter",
      DataType::get(DataType::Struct, 0, DataType::get(DataType::Int, 32)),
      llvm::spirv::Packing::Std430};
  counter.Type.Name = "type.ACSBuffer.counter";
  counter.Type.Parts[0].MemberName = "counter";
  return counter;
}

ShaderVariable CIRGen::hlsl::describeBlock(ModuleGen &module, BlockKind kind) {
  // In the order of BlockKind.
  constexpr spv::StorageClass classes[] = {
      spv::StorageClassUniform, spv::StorageClassStorageBuffer,
      spv::StorageClassPushConstant, spv::StorageClassShaderRecordBufferKHR};
  const shader::Options &options = module.shader->options;
  ShaderVariable block = {classes[llvm::to_underlying(kind)]};
  // Direct3D packs a `tbuffer` as it does a `cbuffer`.
  bool hasRows = kind == BlockKind::Constant ||
                 (kind == BlockKind::Texture &&
                  options.Buffers == shader::Options::DirectX);
  block.Rule =
      hasRows ? options.getUniformPacking() : options.getStoragePacking();
  block.IsReadOnly = true;
  if (kind <= BlockKind::Texture)
    noteUserType(module, block,
                 kind == BlockKind::Texture ? "tbuffer" : "cbuffer");
  return block;
}

ShaderVariable CIRGen::hlsl::describeBlock(ModuleGen &module, BlockKind kind,
                                           QualType type) {
  constexpr llvm::StringLiteral names[] = {"ConstantBuffer", "TextureBuffer",
                                           "PushConstant",
                                           "ShaderRecordBufferEXT"};
  llvm::StringRef name = names[llvm::to_underlying(kind)];
  ShaderVariable block = describeBlock(module, kind);
  block.Type = module.shader->describe(type, block.Rule);
  if (!type->isRecordType() || shader::holdsResource(type))
    module.error({}, "a '" + name + "' holds a struct of plain data, and not " +
                         shader::quote(module.ast, type));
  block.Type.Name = ("type." + name + "." + block.Type.Name).str();
  if (!std::exchange(block.Notes, {}).empty())
    noteUserType(module, block, name, type);
  return block;
}

cir::GlobalOp CIRGen::hlsl::addVariable(ModuleGen &module, mlir::Type type,
                                        const ShaderVariable &described) {
  cir::GlobalOp global = module.symbols.addGlobal(
      "var." + described.Name, type, module.getLoc(module.current));
  global.setSymVisibility("private");
  global.setConstant(described.IsReadOnly ||
                     described.Class == spv::StorageClassInput);
  module.shader->attach(global, described);
  return global;
}
