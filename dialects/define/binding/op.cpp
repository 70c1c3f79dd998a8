// Ops that are defined in Rust: MLIR's hooks, traits and interfaces, each passed on.
#include "internal.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include <numeric>

using namespace mlir;
using namespace shale;

namespace {
ShaleDef def(Operation *op) { return op->getName().getTypeID().getAsOpaquePointer(); }

struct Effects : MemoryEffectOpInterface::FallbackModel<Effects> {
  void getEffects(Operation *op, SmallVectorImpl<MemoryEffects::EffectInstance> &effects) const {
    unsigned found = hooks->effects(def(op), wrap(op));
    if (found & ShaleReads)
      effects.emplace_back(MemoryEffects::Read::get());
    if (found & ShaleWrites)
      effects.emplace_back(MemoryEffects::Write::get());
    if (found & ShaleAllocates)
      for (OpResult result : op->getResults())
        effects.emplace_back(MemoryEffects::Allocate::get(), result);
  }
};

// The operands of all edges come last, and an attribute counts them unless there are none.
struct Edges : BranchOpInterface::FallbackModel<Edges> {
  static constexpr StringLiteral sizesName = "successorOperandSizes";

  SuccessorOperands getSuccessorOperands(Operation *op, unsigned edge) const {
    auto sizes = op->getAttrOfType<DenseI32ArrayAttr>(sizesName);
    if (!sizes)
      sizes = DenseI32ArrayAttr::get(op->getContext(), SmallVector<int32_t>(op->getNumSuccessors()));
    ArrayRef<int32_t> rest = sizes.asArrayRef().drop_front(edge);
    unsigned start = op->getNumOperands() - std::accumulate(rest.begin(), rest.end(), 0);
    MutableOperandRange::OperandSegment segment(edge, NamedAttribute(sizesName, sizes));
    return SuccessorOperands(MutableOperandRange(op, start, rest.front(), segment));
  }
  std::optional<BlockArgument> getSuccessorBlockArgument(Operation *op, unsigned operand) const {
    for (unsigned edge = 0; edge < op->getNumSuccessors(); ++edge)
      if (auto found = detail::getBranchSuccessorArgument(getSuccessorOperands(op, edge), operand,
                                                          op->getSuccessor(edge)))
        return found;
    return std::nullopt;
  }
  Block *getSuccessorForOperands(Operation *, ArrayRef<Attribute>) const { return nullptr; }
  bool areTypesCompatible(Operation *, Type lhs, Type rhs) const { return lhs == rhs; }
};

// Lends the interface's default methods, which need a C++ op class, to every symbol.
struct AnySymbol : Op<AnySymbol, SymbolOpInterface::Trait> {
  using Op::Op;
  static bool classof(Operation *) { return true; }
};

struct SymbolUses : SymbolUserOpInterface::FallbackModel<SymbolUses> {
  LogicalResult verifySymbolUses(Operation *op, SymbolTableCollection &symbols) const {
    return success(hooks->verifySymbols(def(op), wrap(op), reinterpret_cast<ShaleSymbols *>(&symbols)));
  }
};

struct Names : OpAsmOpInterface::FallbackModel<Names> {
  template <class Hook> static void nameValues(Hook hook, Operation *op, OpAsmSetValueNameFn setName) {
    auto name = [&](void *value, StringRef text) { setName(Value::getFromOpaquePointer(value), text); };
    ShaleNamer namer{name};
    hook(def(op), wrap(op), &namer);
  }
  void getAsmResultNames(Operation *op, OpAsmSetValueNameFn setName) const {
    nameValues(hooks->nameResults, op, setName);
  }
  void getAsmBlockArgumentNames(Operation *op, Region &, OpAsmSetValueNameFn setName) const {
    if (op->getNumRegions() == 1)
      nameValues(hooks->nameArguments, op, setName);
  }
  void getAsmBlockNames(Operation *op, OpAsmSetBlockNameFn setName) const {
    auto name = [&](void *block, StringRef text) { setName(static_cast<Block *>(block), text); };
    ShaleNamer namer{name};
    if (op->getNumRegions())
      hooks->nameBlocks(def(op), wrap(op), &namer);
  }
  static StringRef getDefaultDialect() { return ""; }
};

struct RustOp : OperationName::Impl {
  unsigned traits;

  RustOp(StringRef name, Dialect *dialect, ShaleDef def, unsigned traits)
      : Impl(name, dialect, TypeID::getFromOpaquePointer(def), detail::InterfaceMap()), traits(traits) {
    if (traits & (ShalePure | ShaleReads | ShaleWrites | ShaleAllocates))
      interfaceMap.insertModels<Effects>();
    if (traits & ShaleBranch)
      interfaceMap.insertModels<Edges>();
    if (traits & ShaleSymbol)
      interfaceMap.insertModels<SymbolOpInterface::Model<AnySymbol>>();
    if (traits & ShaleSymbolUser)
      interfaceMap.insertModels<SymbolUses>();
    if (traits & ShaleNames)
      interfaceMap.insertModels<Names>();
  }

  bool hasTrait(TypeID id) final {
    // PDL takes an op that is silent on its results to have at least one.
    return id == TypeID::get<OpTrait::VariadicResults>() ||
           (traits & ShaleTerminator && id == TypeID::get<OpTrait::IsTerminator>()) ||
           (traits & ShaleConstant && id == TypeID::get<OpTrait::ConstantLike>()) ||
           (traits & ShaleCommutative && id == TypeID::get<OpTrait::IsCommutative>()) ||
           (traits & ShaleSymbolTable && id == TypeID::get<OpTrait::SymbolTable>()) ||
           (traits & ShaleIsolated && id == TypeID::get<OpTrait::IsIsolatedFromAbove>()) ||
           (traits & ShaleNoTerminator && id == TypeID::get<OpTrait::NoTerminator>());
  }

  OperationName::ParseAssemblyFn getParseAssemblyFn() final {
    return [id = typeID](OpAsmParser &parser, OperationState &state) -> ParseResult {
      auto *parsed = reinterpret_cast<ShaleParsedOp *>(&state);
      return success(hooks->parse(id.getAsOpaquePointer(), wrapParser(parser), parsed));
    };
  }
  void printAssembly(Operation *op, OpAsmPrinter &printer, StringRef) final {
    printer.getStream() << name.getValue();
    hooks->print(def(op), wrap(op), wrapPrinter(printer));
  }

  // Traits verify nothing by themselves.
  LogicalResult verifyInvariants(Operation *op) final {
    return success((!(traits & ShaleTerminator) || succeeded(OpTrait::impl::verifyIsTerminator(op))) &&
                   (!(traits & ShaleSymbol) || succeeded(detail::verifySymbol(op))) &&
                   hooks->verify(def(op), wrap(op)));
  }
  LogicalResult verifyRegionInvariants(Operation *op) final {
    return success(!op->getNumRegions() ||
                   ((!(traits & ShaleIsolated) || succeeded(OpTrait::impl::verifyIsIsolatedFromAbove(op))) &&
                    (!(traits & ShaleSymbolTable) || traits & ShaleChecksSymbols ||
                     succeeded(detail::verifySymbolTable(op))) &&
                    hooks->verifyRegions(def(op), wrap(op))));
  }

  LogicalResult foldHook(Operation *op, ArrayRef<Attribute> constants,
                         SmallVectorImpl<OpFoldResult> &results) final {
    ShaleFolded folded{};
    if (traits & ShaleFolds && op->getNumResults() == 1)
      folded = hooks->fold(def(op), wrap(op), slice(constants));
    if (folded.value.ptr)
      results.push_back(unwrap(folded.value));
    else if (folded.constant.ptr)
      results.push_back(unwrap(folded.constant));
    else
      return traits & ShaleCommutative ? OpTrait::impl::foldCommutative(op, constants, results) : failure();
    return success();
  }
  void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) final {}

  // These ops keep their attributes in the dictionary, and have no properties.
  using Emit = function_ref<InFlightDiagnostic()>;
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) final {}
  std::optional<Attribute> getInherentAttr(Operation *, StringRef) final { return std::nullopt; }
  void setInherentAttr(Operation *, StringAttr, Attribute) final {}
  void populateInherentAttrs(Operation *, NamedAttrList &) final {}
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &, Emit) final { return success(); }
  int getOpPropertyByteSize() final { return 0; }
  void initProperties(OperationName, OpaqueProperties, OpaqueProperties) final {}
  void deleteProperties(OpaqueProperties) final {}
  void populateDefaultProperties(OperationName, OpaqueProperties) final {}
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties, Attribute, Emit emit) final {
    return emit() << "this op takes its attributes in {...}, not in <{...}>";
  }
  Attribute getPropertiesAsAttr(Operation *) final { return {}; }
  void copyProperties(OpaqueProperties, OpaqueProperties) final {}
  bool compareProperties(OpaqueProperties, OpaqueProperties) final { return true; }
  llvm::hash_code hashProperties(OpaqueProperties) final { return llvm::hash_code(0); }
};
} // namespace

void shaleAddOp(ShaleDialect *loaded, MlirStringRef name, ShaleDef def, unsigned traits) {
  Dialect *dialect = unwrapDialect(loaded);
  if (!RegisteredOperationName::lookup(TypeID::getFromOpaquePointer(def), dialect->getContext()))
    RegisteredOperationName::insert(std::make_unique<RustOp>(unwrap(name), dialect, def, traits), {});
}

ShaleOpName *shaleOpName(MlirContext context, MlirStringRef name) {
  auto found = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  return found ? static_cast<ShaleOpName *>(found->getAsOpaquePointer()) : nullptr;
}

// A trait would tell too, but a stock op takes a hundred instructions to deny one.
ShaleDef shaleOpDef(MlirOperation op) {
  auto *name = static_cast<OperationName::Impl *>(unwrap(op)->getName().getAsOpaquePointer());
  return &typeid(*name) == &typeid(RustOp) ? def(unwrap(op)) : nullptr;
}

MlirOperation shaleSymbolLookup(ShaleSymbols *symbols, MlirOperation from, MlirAttribute reference) {
  return wrap(reinterpret_cast<SymbolTableCollection *>(symbols)->lookupNearestSymbolFrom(
      unwrap(from), cast<SymbolRefAttr>(unwrap(reference))));
}

void shaleName(ShaleNamer *namer, void *entity, MlirStringRef name) { namer->name(entity, unwrap(name)); }
