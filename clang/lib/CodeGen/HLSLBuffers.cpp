//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the types of a shader's buffers from the AST.
//
//===----------------------------------------------------------------------===//

#include "HLSLBuffers.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace clang;

/// Returns true if a constant buffer may have padding between the members of a
/// struct in \p Ty.
static bool mayPadMembers(QualType Ty) {
  const auto *Record = Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record)
    return false;
  const ASTContext &Context = Record->getASTContext();
  return Record->getNumBases() != 0 ||
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           QualType Member = Field->getType();
           if (Field->getFieldIndex() == 0)
             return mayPadMembers(Member) ||
                    Context.getTypeSize(Member->getBaseElementTypeUnsafe()) %
                            32 !=
                        0;
           return !Member->isScalarType() || Context.getTypeSize(Member) != 32;
         });
}

static bool holdsMatrix(QualType Ty) {
  const Type *Element = Ty->getBaseElementTypeUnsafe();
  const auto *Record = Element->getAsCXXRecordDecl();
  if (!Record)
    return Element->isConstantMatrixType();
  return llvm::any_of(Record->bases(),
                      [](const CXXBaseSpecifier &Base) {
                        return holdsMatrix(Base.getType());
                      }) ||
         llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           return holdsMatrix(Field->getType());
         });
}

namespace {

class CopyFixer : public ASTConsumer, DynamicRecursiveASTVisitor {
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (!D->getASTContext().getSourceManager().isInSystemHeader(
              D->getLocation()))
        TraverseDecl(D);
    return true;
  }

  bool VisitCastExpr(CastExpr *Cast) override {
    QualType Source = Cast->getSubExpr()->getType();
    if (llvm::is_contained({CK_LValueToRValue, CK_HLSLArrayRValue},
                           Cast->getCastKind()) &&
        !Source->isDependentType() &&
        Source.getAddressSpace() == LangAS::hlsl_constant &&
        mayPadMembers(Source))
      Cast->setCastKind(CK_LValueToRValueBitCast);
    return true;
  }
};

struct BufferDescriber {
  void describe(llvm::GlobalVariable &Global);
  void describe(llvm::Function &Method);

  llvm::Type *convert(QualType Ty) {
    return CodeGen::convertTypeForMemory(Generator.CGM(),
                                         Ty.getUnqualifiedType());
  }
  llvm::Type *getShape(QualType Ty);

  CodeGenerator &Generator;
  bool UseDXLayout;
  bool IsRowMajor;
};

} // namespace

llvm::Type *BufferDescriber::getShape(QualType Ty) {
  llvm::Type *Memory = convert(Ty);
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>()) {
    unsigned Lanes =
        IsRowMajor ? Matrix->getNumColumns() : Matrix->getNumRows();
    unsigned Vectors = Matrix->getNumElementsFlattened() / Lanes;
    llvm::Type *Vector =
        llvm::FixedVectorType::get(convert(Matrix->getElementType()), Lanes);
    return Vectors == 1 ? Vector : llvm::ArrayType::get(Vector, Vectors);
  }
  if (const ArrayType *Array = Ty->getAsArrayTypeUnsafe())
    return llvm::ArrayType::get(getShape(Array->getElementType()),
                                Memory->getArrayNumElements());
  const auto *Record = Ty->getAsCXXRecordDecl();
  if (!Record || Record->isUnion() || !holdsMatrix(Ty))
    return Memory;

  SmallVector<llvm::Type *> Members(Memory->subtypes());
  if (Record->getNumBases() == 1 &&
      holdsMatrix(Record->bases_begin()->getType()))
    Members[0] = getShape(Record->bases_begin()->getType());
  for (const FieldDecl *Field : Record->fields())
    if (holdsMatrix(Field->getType()))
      Members[CodeGen::getLLVMFieldNumber(Generator.CGM(), Record, Field)] =
          getShape(Field->getType());
  return llvm::StructType::get(Memory->getContext(), Members);
}

void BufferDescriber::describe(llvm::GlobalVariable &Global) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      Generator.GetDeclForMangledName(Global.getName()));
  if (!Variable ||
      !llvm::is_contained({LangAS::hlsl_constant, LangAS::hlsl_push_constant},
                          Variable->getType().getAddressSpace()) ||
      !holdsMatrix(Variable->getType()))
    return;
  llvm::Constant *Shape = llvm::PoisonValue::get(getShape(Variable->getType()));
  Global.setMetadata(llvm::ShapeMetadata,
                     llvm::MDNode::get(Global.getContext(),
                                       llvm::ConstantAsMetadata::get(Shape)));
}

void BufferDescriber::describe(llvm::Function &Method) {
  const auto *D = dyn_cast_or_null<CXXMethodDecl>(
      Generator.GetDeclForMangledName(Method.getName()));
  const auto *Buffer =
      D ? dyn_cast<ClassTemplateSpecializationDecl>(D->getParent()) : nullptr;
  if (!Buffer || !Buffer->getSpecializedTemplate()->isImplicit())
    return;
  QualType Element = Buffer->getTemplateArgs()[0].getAsType();

  for (llvm::IntrinsicInst *Call :
       llvm::logical::collect<llvm::IntrinsicInst>(Method)) {
    // The type of an image does not tell how many lanes its texels have.
    if (llvm::is_contained(
            {llvm::Intrinsic::spv_resource_handlefrombinding,
             llvm::Intrinsic::spv_resource_handlefromimplicitbinding},
            Call->getIntrinsicID()) &&
        (holdsMatrix(Element) ||
         (Element->isVectorType() &&
          Call->getType()->getTargetExtName().ends_with("Image"))))
      Call->addParamAttr(4, llvm::Attribute::get(Call->getContext(),
                                                 llvm::Attribute::ElementType,
                                                 getShape(Element)));
  }

  // The stride is the only constant that the method stores.
  if (D->getIdentifier() && D->getName() == "GetDimensions")
    for (llvm::StoreInst *Store :
         llvm::logical::collect<llvm::StoreInst>(Method))
      if (auto *Stride = dyn_cast<llvm::ConstantInt>(Store->getValueOperand()))
        Store->setOperand(
            0, llvm::ConstantInt::get(Stride->getType(),
                                      llvm::getStructuredBufferStride(
                                          getShape(Element), UseDXLayout)));
}

std::unique_ptr<ASTConsumer> clang::createConstantBufferCopyFixer() {
  return std::make_unique<CopyFixer>();
}

void clang::describeBuffers(CodeGenerator &Generator, const LangOptions &Opts,
                            bool UseDXLayout) {
  BufferDescriber Describer{
      Generator, UseDXLayout,
      Opts.getDefaultMatrixMemoryLayout() ==
          LangOptions::MatrixMemoryLayout::MatrixRowMajor};
  for (llvm::GlobalVariable &Global : Generator.GetModule()->globals())
    Describer.describe(Global);
  for (llvm::Function &F : *Generator.GetModule())
    Describer.describe(F);
}
