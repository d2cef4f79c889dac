//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads from the AST what the IR does not say about a shader's buffers, inputs
// and outputs, or says wrongly.
//
//===----------------------------------------------------------------------===//

#include "HLSLFixups.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace clang;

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

/// An input or output of an entry point that is not a struct.
struct Slot {
  const Decl *D;
  QualType Ty;
};

struct InterfaceDescriber {
  void describe(llvm::GlobalVariable &Global);
  void describeBufferMethod(llvm::Function &Method, const CXXMethodDecl &D);
  void describeEntryPoint(const FunctionDecl &Entry);
  void assignLocations(ArrayRef<Slot> Slots,
                       ArrayRef<llvm::GlobalVariable *> Variables);
  void attachShape(llvm::GlobalVariable &Global, QualType Ty);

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

llvm::Type *InterfaceDescriber::getShape(QualType Ty) {
  llvm::Type *Memory = convert(Ty);
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>()) {
    unsigned Lanes =
        IsRowMajor ? Matrix->getNumColumns() : Matrix->getNumRows();
    unsigned Vectors = Matrix->getNumElementsFlattened() / Lanes;
    llvm::Type *Vector =
        llvm::FixedVectorType::get(convert(Matrix->getElementType()), Lanes);
    if (Vectors == 1)
      return Vector;
    llvm::Type *Array = llvm::ArrayType::get(Vector, Vectors);
    return IsRowMajor && Lanes > 1
               ? llvm::StructType::create(Array, llvm::logical::RowMajorName)
               : Array;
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

void InterfaceDescriber::attachShape(llvm::GlobalVariable &Global,
                                     QualType Ty) {
  if (!holdsMatrix(Ty))
    return;
  llvm::Constant *Shape = llvm::PoisonValue::get(getShape(Ty));
  llvm::MDNode *Node = llvm::MDNode::get(Global.getContext(),
                                         llvm::ConstantAsMetadata::get(Shape));
  Global.setMetadata(llvm::ShapeMetadata, Node);
  // IR text defines a named type only if more than an attachment uses it.
  if (IsRowMajor)
    Global.getParent()
        ->getOrInsertNamedMetadata("spirv.shapes")
        ->addOperand(Node);
}

static unsigned getExplicitOffset(const VarDecl &Constant) {
  if (auto *Packed = Constant.getAttr<HLSLPackOffsetAttr>())
    return Packed->getOffsetInBytes();
  for (const auto *Register :
       Constant.specific_attrs<HLSLResourceBindingAttr>())
    if (Register->hasRegisterSlot() &&
        Register->getRegisterType() == HLSLResourceBindingAttr::RegisterType::C)
      return 16 * Register->getSlotNumber();
  return 0;
}

static llvm::Metadata *createNumber(llvm::LLVMContext &Context, unsigned N) {
  return llvm::ConstantAsMetadata::get(
      llvm::ConstantInt::get(llvm::Type::getInt32Ty(Context), N));
}

void InterfaceDescriber::describe(llvm::GlobalVariable &Global) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      Generator.GetDeclForMangledName(Global.getName()));
  if (!Variable ||
      !llvm::is_contained({LangAS::hlsl_constant, LangAS::hlsl_push_constant},
                          Variable->getType().getAddressSpace()))
    return;
  attachShape(Global, Variable->getType());
  if (unsigned Offset = getExplicitOffset(*Variable))
    Global.setMetadata(
        llvm::OffsetMetadata,
        llvm::MDNode::get(Global.getContext(),
                          createNumber(Global.getContext(), Offset)));
}

static void appendSlots(const Decl *D, QualType Ty,
                        SmallVectorImpl<Slot> &Slots) {
  if (const RecordDecl *Record = Ty->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      appendSlots(Field, Field->getType(), Slots);
  else if (!Ty->isVoidType())
    Slots.push_back({D, Ty});
}

static unsigned countLocations(llvm::Type *Shape) {
  if (Shape->isArrayTy())
    return Shape->getArrayNumElements() *
           countLocations(Shape->getArrayElementType());
  if (!Shape->isStructTy())
    return llvm::divideCeil(Shape->getPrimitiveSizeInBits().getFixedValue(),
                            128);
  unsigned Count = 0;
  for (llvm::Type *Member : Shape->subtypes())
    Count += countLocations(Member);
  return Count;
}

/// CodeGen ignores the N of SV_TargetN, gives each output the `vk::location` of
/// the first, and miscounts the locations of matrices and doubles.
void InterfaceDescriber::assignLocations(
    ArrayRef<Slot> Slots, ArrayRef<llvm::GlobalVariable *> Variables) {
  constexpr StringRef Decorations = "spirv.Decorations";
  constexpr unsigned LocationDecoration = 30;
  unsigned Next = 0;
  for (auto [S, Variable] : llvm::zip(Slots, Variables)) {
    auto *Decoration =
        cast<llvm::MDNode>(Variable->getMetadata(Decorations)->getOperand(0));
    auto *Kind =
        llvm::mdconst::extract<llvm::ConstantInt>(Decoration->getOperand(0));
    if (!Kind->equalsInt(LocationDecoration))
      continue;
    StringRef Semantic = Variable->getName();
    if (const auto *Explicit = S.D->getAttr<HLSLVkLocationAttr>())
      Next = Explicit->getLocation();
    else if (Semantic.consume_front_insensitive("SV_Target"))
      Semantic.consumeInteger(10, Next);

    llvm::LLVMContext &Context = Variable->getContext();
    llvm::Metadata *Operands[] = {Decoration->getOperand(0),
                                  createNumber(Context, Next)};
    Variable->setMetadata(
        Decorations,
        llvm::MDNode::get(Context, llvm::MDNode::get(Context, Operands)));
    attachShape(*Variable, S.Ty);
    Next += countLocations(getShape(S.Ty));
  }
}

void InterfaceDescriber::describeEntryPoint(const FunctionDecl &Entry) {
  llvm::Function *Wrapper = Generator.GetModule()->getFunction(Entry.getName());
  if (!Wrapper)
    return;
  // The wrapper reads each input and writes each output once, in order.
  SmallVector<llvm::GlobalVariable *> Read, Written;
  for (llvm::Instruction &I : llvm::instructions(Wrapper))
    if (auto *Variable = dyn_cast_or_null<llvm::GlobalVariable>(
            llvm::getLoadStorePointerOperand(&I));
        Variable && Variable->hasMetadata())
      (isa<llvm::LoadInst>(I) ? Read : Written).push_back(Variable);

  SmallVector<Slot> Inputs, Outputs;
  for (const ParmVarDecl *Parameter : Entry.parameters())
    appendSlots(Parameter, Parameter->getType(), Inputs);
  appendSlots(&Entry, Entry.getReturnType(), Outputs);
  assignLocations(Inputs, Read);
  assignLocations(Outputs, Written);
}

void InterfaceDescriber::describeBufferMethod(llvm::Function &Method,
                                              const CXXMethodDecl &D) {
  const auto *Buffer = dyn_cast<ClassTemplateSpecializationDecl>(D.getParent());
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

  // The stride is the only constant that the method stores. CodeGen gives it 64
  // bits, which its variable does not have.
  if (D.getIdentifier() && D.getName() == "GetDimensions")
    for (llvm::StoreInst *Store :
         llvm::logical::collect<llvm::StoreInst>(Method))
      if (isa<llvm::ConstantInt>(Store->getValueOperand()))
        Store->setOperand(0, llvm::ConstantInt::get(
                                 llvm::Type::getInt32Ty(Store->getContext()),
                                 llvm::getStructuredBufferStride(
                                     getShape(Element), UseDXLayout)));
}

void clang::describeShaderInterface(CodeGenerator &Generator, bool IsRowMajor,
                                    bool UseDXLayout) {
  InterfaceDescriber Describer{Generator, UseDXLayout, IsRowMajor};
  // A matrix passes between stages by column.
  InterfaceDescriber ByColumn{Generator, UseDXLayout, /*IsRowMajor=*/false};
  for (llvm::GlobalVariable &Global : Generator.GetModule()->globals())
    Describer.describe(Global);
  for (llvm::Function &F : *Generator.GetModule()) {
    const auto *D = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(F.getName()));
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D))
      Describer.describeBufferMethod(F, *Method);
    else if (D && D->hasAttr<HLSLShaderAttr>())
      ByColumn.describeEntryPoint(*D);
  }
}
