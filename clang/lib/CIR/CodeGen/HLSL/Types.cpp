//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CIR types of a shader's matrices, vectors and records.
//
//===----------------------------------------------------------------------===//

#include "Numbers.h"
#include "Shader.h"
#include "clang/AST/HLSLTypes.h"

using namespace clang;
using namespace clang::CIRGen;
using shader::Resource;
using shader::Shape;

mlir::Type CIRGen::hlsl::convertType(ModuleGen &module, const Type *type) {
  if (type->isBooleanType())
    return cir::BoolType::get(module.context);
  if (const auto *array = dyn_cast<ArrayParameterType>(type))
    return module.types.get(array->getConstantArrayType(module.ast));
  Shape shape = Shape::of(QualType(type, 0));
  if (shape.Form <= Shape::Scalar)
    return {};
  mlir::Type row =
      getVectorType(module.types.get(shape.Element), shape.Columns);
  return shape.Form == Shape::Matrix ? cir::ArrayType::get(row, shape.Rows)
                                     : row;
}

llvm::SmallVector<std::pair<const FieldDecl *, FieldInfo>>
CIRGen::hlsl::completeRecord(ModuleGen &module, const CXXRecordDecl *decl,
                             cir::RecordType record) {
  llvm::SmallVector<mlir::Type> members;
  llvm::SmallVector<std::pair<const FieldDecl *, FieldInfo>> fields;
  if (auto resource = Resource::of(module.ast.getCanonicalTagType(decl))) {
    members.assign(1 + resource->hasCounter(),
                   module.types.get(module.ast.VoidPtrTy));
    (void)record.complete({members, {}, /*packed=*/false});
    return fields;
  }
  module.attributes.check(decl);
  for (const CXXBaseSpecifier &base : decl->bases())
    members.push_back(module.types.get(base.getType()));
  for (const FieldDecl *field : decl->fields()) {
    module.attributes.check(field);
    FieldInfo info = {unsigned(members.size()),
                      0,
                      module.attrs.getStringAttr(field->getName()),
                      {}};
    if (!field->isBitField()) {
      members.push_back(module.types.get(field->getType()));
    } else if (!field->isZeroLengthBitField()) {
      shader::BitFieldUnit unit = shader::getUnit(*field);
      unsigned width = module.ast.getTypeSize(field->getType());
      if (unit.IsFirst)
        members.push_back(module.types.getInt(width, false));
      info.index = members.size() - 1;
      info.bits = cir::BitfieldInfoAttr::get(
          module.context, info.name, members.back(),
          std::min(field->getBitWidthValue(), width), unit.Offset,
          field->getType()->isSignedIntegerOrEnumerationType());
    }
    fields.emplace_back(field, info);
  }
  (void)record.complete({members, {}, /*packed=*/false});
  return fields;
}

Place CIRGen::hlsl::getBase(FunctionGen &f, const Place &derived,
                            const CXXRecordDecl *base) {
  const CXXRecordDecl *record = derived.type->getAsCXXRecordDecl();
  const auto *found = llvm::find_if(record->bases(), [&](auto &specifier) {
    return declaresSameEntity(specifier.getType()->getAsCXXRecordDecl(), base);
  });
  return {f.builder.createMember(derived.address, found - record->bases_begin(),
                                 0, f.builder.getStringAttr(base->getName())),
          found->getType()};
}
