//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A constructor makes the virtual bases, the other bases, the pointers to
// virtual tables and the members, in that order. Each part gets a cleanup,
// which in a constructor runs only if something throws, and in a destructor
// always.
//
//===----------------------------------------------------------------------===//

#include "Structors.h"
#include "Checks/Checks.h"
#include "Classes.h"
#include "Exceptions.h"
#include "Expr/Expressions.h"
#include "Function/Statements.h"
#include "Itanium/Structors.h"
#include "Itanium/VTables.h"
#include "NewDelete.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;

using cir::CleanupKind;

static const CXXRecordDecl *getClass(FunctionGen &f) {
  return cast<CXXMethodDecl>(f.structor.decl.getDecl())->getParent();
}

static bool isForBase(FunctionGen &f) {
  return f.structor.decl == getBaseVariant(f.structor.decl);
}

static Place getObject(FunctionGen &f) {
  Place object = getThis(f, getClass(f));
  if (isForBase(f))
    object.extent = Place::Base;
  else
    object.address.align = f.module.getAlign(object.type);
  return object;
}

//===----------------------------------------------------------------------===//
// Virtual tables
//===----------------------------------------------------------------------===//

static Value getVTTEntry(FunctionGen &f, uint64_t index) {
  Value table = f.structor.vtt;
  if (!table)
    table = f.builder.createBitcast(
        f.getAddress(f.module.vtables->getVTT(getClass(f))),
        cir::PointerType::get(f.builder.voidPtrType));
  return index ? f.builder.createStride(table, f.getSize(index)) : table;
}

Value CIRGen::getVTTOfBase(FunctionGen &f, GlobalDecl variant, bool isVirtual) {
  if (!needsVTT(variant))
    return {};
  const CXXRecordDecl *derived = getClass(f);
  const CXXRecordDecl *base =
      cast<CXXMethodDecl>(variant.getDecl())->getParent();
  if (base == derived)
    return getVTTEntry(f, 0);
  const ASTRecordLayout &layout = f.ast.getASTRecordLayout(derived);
  CharUnits offset = isVirtual ? layout.getVBaseClassOffset(base)
                               : layout.getBaseClassOffset(base);
  return getVTTEntry(
      f, f.module.vtables->getVTTLayout(derived).getSubVTTIndices().at(
             {base, offset}));
}

namespace {

/// Points each part of the current object at the tables of the current class.
class VPtrWriter {
public:
  explicit VPtrWriter(FunctionGen &f)
      : f(f), owner(getClass(f)), object(getObject(f).address) {}

  void run() {
    if (owner->isDynamicClass())
      visit({{owner, CharUnits::Zero()}, nullptr, CharUnits::Zero()},
            /*sharesVPtr=*/false);
  }

private:
  struct Part {
    /// With its offset in a complete object of the current class.
    BaseSubobject base;
    /// The innermost virtual base that it is in, and its offset there.
    const CXXRecordDecl *shared;
    CharUnits offsetInShared;
  };

  void visit(const Part &part, bool sharesVPtr);
  Value getVPtr(const Part &part);

  FunctionGen &f;
  const CXXRecordDecl *owner;
  Address object;
  llvm::SmallPtrSet<const CXXRecordDecl *, 4> seen;
};

} // namespace

Value VPtrWriter::getVPtr(const Part &part) {
  VTables &vtables = *f.module.vtables;
  mlir::Type type = cir::VPtrType::get(f.module.context);
  // Where the virtual bases are depends on the complete object.
  if (f.structor.vtt && (part.shared || part.base.getBase()->getNumVBases())) {
    uint64_t index =
        vtables.getVTTLayout(owner).getSecondaryVirtualPointerIndices().lookup(
            part.base);
    return f.builder.createLoad(f.builder.retype(
        {getVTTEntry(f, index), f.module.getAlign(f.ast.VoidPtrTy)}, type));
  }
  auto [table, entry] =
      vtables.context.getVTableLayout(owner).getAddressPoint(part.base);
  auto op = f.builder.make<cir::VTableAddrPointOp>(type);
  op.setNameAttr(vtables.getVTable(owner).name);
  op.setIndex(table);
  op.setOffset(entry);
  return op;
}

void VPtrWriter::visit(const Part &part, bool sharesVPtr) {
  if (!sharesVPtr) {
    Value vptr = getVPtr(part);
    bool isDynamic = f.structor.vtt && part.shared;
    Address start =
        isDynamic ? getVirtualBase(f, object, owner, part.shared) : object;
    int64_t offset =
        (isDynamic ? part.offsetInShared : part.base.getBaseOffset())
            .getQuantity();
    storeVPtr(f, vptr,
              offset ? f.builder.createByteOffset(start, offset) : start);
  }
  const ASTRecordLayout &layout = f.ast.getASTRecordLayout(part.base.getBase());
  for (const CXXBaseSpecifier &specifier : part.base.getBase()->bases()) {
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    if (!base->isDynamicClass())
      continue;
    if (!specifier.isVirtual()) {
      CharUnits offset = layout.getBaseClassOffset(base);
      visit({{base, part.base.getBaseOffset() + offset},
             part.shared,
             part.offsetInShared + offset},
            layout.getPrimaryBase() == base);
    } else if (seen.insert(base).second) {
      visit({{base, f.ast.getASTRecordLayout(owner).getVBaseClassOffset(base)},
             base,
             CharUnits::Zero()},
            /*sharesVPtr=*/false);
    }
  }
}

//===----------------------------------------------------------------------===//
// Parts
//===----------------------------------------------------------------------===//

/// Has \p variant called for the part at \p object.
static void pushDestructor(FunctionGen &f, GlobalDecl variant, Value object,
                           Value vtt, CleanupKind kind) {
  f.scopes.push(
      [&f, variant, object, vtt] { callDestructor(f, variant, object, vtt); },
      kind);
}

static void pushBase(FunctionGen &f, const Place &base, bool isVirtual,
                     CleanupKind kind) {
  if (!base.type.isDestructedType())
    return;
  GlobalDecl variant(base.type->getAsCXXRecordDecl()->getDestructor(),
                     Dtor_Base);
  pushDestructor(f, variant, base.address.pointer,
                 getVTTOfBase(f, variant, isVirtual), kind);
}

static void initialize(FunctionGen &f, const Expr *init, const Place &part) {
  FullExpression scope(f);
  emitInit(f, init, part);
}

static bool usesThis(const Stmt *s) {
  return s && (isa<CXXThisExpr>(s) || llvm::any_of(s->children(), usesThis));
}

static void initializeBase(FunctionGen &f, const CXXCtorInitializer *init) {
  if (init->isBaseVirtual() && isForBase(f))
    return;
  // To convert `this` to a virtual base reads the table.
  if (usesThis(init->getInit()))
    VPtrWriter(f).run();
  Place base =
      getDirectBase(f, getObject(f), init->getBaseClass()->getAsCXXRecordDecl(),
                    init->isBaseVirtual());
  initialize(f, init->getInit(), base);
  pushBase(f, base, init->isBaseVirtual(), CleanupKind::EH);
}

static void initializeMember(FunctionGen &f, const CXXCtorInitializer *init) {
  Place member = getObject(f);
  if (const IndirectFieldDecl *indirect = init->getIndirectMember())
    for (const NamedDecl *step : indirect->chain().drop_back())
      member = getField(f, member, cast<FieldDecl>(step));
  // A default initialiser of an anonymous member's field sees that member.
  llvm::SaveAndRestore restore(f.initializedObject, member.address.pointer);
  member = getField(f, member, init->getAnyMember());
  initialize(f, init->getInit(), member);
  if (member.type.isDestructedType())
    pushDestroy(f, member.address, member.type, CleanupKind::EH);
}

static void initializeParts(FunctionGen &f) {
  const auto *constructor = cast<CXXConstructorDecl>(
      cast<FunctionDecl>(f.structor.decl.getDecl())->getDefinition());
  if (constructor->isCopyOrMoveConstructor() && copiesBytes(constructor)) {
    Place object = getObject(f);
    return assignTrivially(
        f, object, getReferent(f, f.op.getArguments().back(), object.type));
  }
  if (constructor->isDelegatingConstructor()) {
    Place object = getObject(f);
    initialize(f, (*constructor->init_begin())->getInit(), object);
    if (object.type.isDestructedType())
      pushDestructor(f,
                     {getClass(f)->getDestructor(),
                      isForBase(f) ? Dtor_Base : Dtor_Complete},
                     object.address.pointer, f.structor.vtt, CleanupKind::EH);
    return;
  }
  for (const CXXCtorInitializer *init : constructor->inits())
    if (init->isBaseInitializer())
      initializeBase(f, init);
  VPtrWriter(f).run();
  for (const CXXCtorInitializer *init : constructor->inits())
    if (init->isAnyMemberInitializer())
      initializeMember(f, init);
}

void CIRGen::inlineConstructor(FunctionGen &f, const Structor &constructor,
                               Value object) {
  llvm::SaveAndRestore structor(f.structor, constructor);
  llvm::SaveAndRestore self(f.thisValue, object);
  FullExpression scope(f);
  initializeParts(f);
}

static void pushBases(FunctionGen &f, bool areVirtual) {
  const CXXRecordDecl *record = getClass(f);
  for (const CXXBaseSpecifier &base :
       areVirtual ? record->vbases() : record->bases())
    if (base.isVirtual() == areVirtual && base.getType().isDestructedType())
      pushBase(f,
               getDirectBase(f, getObject(f),
                             base.getType()->getAsCXXRecordDecl(), areVirtual),
               areVirtual, CleanupKind::All);
}

/// Returns whether there is any member to destroy.
static bool pushMembers(FunctionGen &f) {
  bool hasAny = false;
  for (const FieldDecl *field : getClass(f)->fields()) {
    // Nothing knows which member of a union exists.
    if (getClass(f)->isUnion() || !field->getType().isDestructedType() ||
        (field->isAnonymousStructOrUnion() && field->getType()->isUnionType()))
      continue;
    pushDestroy(f, getField(f, getObject(f), field).address, field->getType());
    hasAny = true;
  }
  return hasAny;
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

static void emitDestructorBody(FunctionGen &f, const Stmt *body,
                               bool hasHandlers) {
  const auto *destructor = cast<CXXDestructorDecl>(f.decl);
  if (!isForBase(f)) {
    pushBases(f, /*areVirtual=*/true);
    // Handlers have to be around the virtual bases too, and run only once.
    if (GlobalDecl base(destructor, Dtor_Base); !hasHandlers)
      return callDestructor(f, base, f.thisValue, getVTTOfBase(f, base, false));
  }
  pushBases(f, /*areVirtual=*/false);
  if (f.sanitizers.has(SanitizerKind::Vptr) && !getClass(f)->getNumBases())
    f.scopes.push([&f] { clearDynamicType(f, getObject(f)); });
  bool runsCode = pushMembers(f) || !destructor->hasTrivialBody();
  if (runsCode && !getClass(f)->isEffectivelyFinal())
    VPtrWriter(f).run();
  emitStatement(f, body);
}

static void emitDeletingBody(FunctionGen &f) {
  const auto *destructor = cast<CXXDestructorDecl>(f.decl);
  const Expr *converted = destructor->getOperatorDeleteThisArg();
  Deallocation deallocation = {destructor->getOperatorDelete(),
                               converted ? emitValue(f, converted)
                                         : f.thisValue,
                               f.ast.getCanonicalTagType(getClass(f))};
  if (deallocation.function->isDestroyingOperatorDelete())
    return emitDeallocation(f, deallocation);
  f.scopes.push([&f, deallocation] { emitDeallocation(f, deallocation); });
  callDestructor(f, {destructor, Dtor_Complete}, f.thisValue);
}

void CIRGen::emitStructorBody(FunctionGen &f) {
  bool isDestructor = isa<CXXDestructorDecl>(f.decl);
  // Sema has not looked at the virtual bases of an abstract class.
  if (isDestructor && !isForBase(f) && getClass(f)->isAbstract())
    return void(f.builder.make<cir::TrapOp>());
  if (isDestructor && f.global.getDtorType() == Dtor_Deleting)
    return emitDeletingBody(f);

  const auto *guarded = dyn_cast<CXXTryStmt>(f.decl->getBody());
  const Stmt *body = guarded ? guarded->getTryBlock() : f.decl->getBody();
  auto emit = [&] {
    f.scopes.enter(/*ownsRegion=*/!!guarded);
    if (isDestructor) {
      emitDestructorBody(f, body, guarded);
    } else {
      initializeParts(f);
      emitStatement(f, body);
    }
    f.scopes.leave();
  };
  if (guarded)
    emitTry(f, guarded, emit, /*rethrows=*/true);
  else
    emit();
}
