// Reads and edits that the C API lacks, or offers only with copies.
#include "internal.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace shale;

static DictionaryAttr dictionary(MLIRContext *context, ShaleSlice named) {
  return DictionaryAttr::get(context, view<NamedAttribute>(named));
}

MlirOperation shaleOpCreate(ShaleOpName *opaque, MlirLocation location, const ShaleOpParts *parts) {
  OperationName name = OperationName::getFromOpaquePointer(opaque);
  bool hasProperties = name.getOpPropertyByteSize() != 0;
  Operation *op = Operation::create(
      unwrap(location), name, view<Type>(parts->results), view<Value>(parts->operands),
      dictionary(name.getContext(), hasProperties ? ShaleSlice{} : parts->attributes), nullptr,
      view<Block *>(parts->successors), parts->regions);
  if (hasProperties)
    for (NamedAttribute named : view<NamedAttribute>(parts->attributes))
      op->setAttr(named.getName(), named.getValue());
  return wrap(op);
}

void shaleOpInsert(MlirOperation op, MlirBlock block, MlirOperation before, MlirRewriterBase rewriter) {
  if (unwrap(op)->getBlock())
    unwrap(op)->remove();
  unwrap(block)->getOperations().insert(before.ptr ? unwrap(before)->getIterator() : unwrap(block)->end(),
                                        unwrap(op));
  if (OpBuilder::Listener *listener = rewriter.ptr ? unwrap(rewriter)->getListener() : nullptr)
    listener->notifyOperationInserted(unwrap(op), {});
}

void shaleOpUnlink(MlirOperation op) {
  unwrap(op)->dropAllReferences();
  unwrap(op)->remove();
}

// A use that outlives its value becomes a null operand, which the verifier reports.
void shaleOpFree(MlirOperation op) {
  unwrap(op)->dropAllDefinedValueUses();
  unwrap(op)->erase();
}

bool shaleOpIsDead(MlirOperation op) { return wouldOpBeTriviallyDead(unwrap(op)); }
bool shaleOpIsPure(MlirOperation op) { return isMemoryEffectFree(unwrap(op)); }
MlirStringRef shaleOpText(MlirOperation op) { return wrap(unwrap(op)->getName().getStringRef()); }
MlirOperation shaleOpNext(MlirOperation op) {
  return wrap(unwrap(op)->getBlock() ? unwrap(op)->getNextNode() : nullptr);
}
MlirOperation shaleOpPrevious(MlirOperation op) { return wrap(unwrap(op)->getPrevNode()); }
ShaleSlice shaleOpAttributes(MlirOperation raw) {
  Operation *op = unwrap(raw);
  return slice(op->getPropertiesStorageSize() ? op->getAttrs() : op->getRawDictionaryAttrs().getValue());
}

size_t shaleOpAttributesHash(MlirOperation raw) {
  Operation *op = unwrap(raw);
  size_t properties = op->getPropertiesStorageSize() ? size_t(op->hashProperties()) : 0;
  return properties ^ size_t(op->getRawDictionaryAttrs().getAsOpaquePointer());
}

bool shaleOpShape(MlirOperation raw, const void **parts, size_t room) {
  Operation *op = unwrap(raw);
  if (op->getNumRegions() || op->getNumSuccessors() || op->getPropertiesStorageSize() ||
      op->getNumResults() > 1 || op->getNumOperands() + 3 > room)
    return false;
  *parts++ = op->getName().getAsOpaquePointer();
  *parts++ = op->getRawDictionaryAttrs().getAsOpaquePointer();
  *parts++ = op->getNumResults() ? op->getResult(0).getType().getAsOpaquePointer() : nullptr;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!operand.get())
      return false;
    *parts++ = operand.get().getType().getAsOpaquePointer();
  }
  return true;
}

bool shaleOpIsAlike(MlirOperation left, MlirOperation right) {
  Operation *one = unwrap(left), *other = unwrap(right);
  return one->getName() == other->getName() && one->getRawDictionaryAttrs() == other->getRawDictionaryAttrs() &&
         one->getName().compareOpProperties(one->getPropertiesStorage(), other->getPropertiesStorage());
}

bool shaleEdgeOperands(MlirOperation raw, unsigned edge, unsigned *start, unsigned *length) {
  Operation *op = unwrap(raw);
  OperandRange operands = op->getOperands();
  // The interface would build an attribute on each call.
  if (auto conditional = dyn_cast<cf::CondBranchOp>(op)) {
    operands = conditional.getODSOperands(edge + 1);
  } else if (!isa<cf::BranchOp>(op)) {
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch)
      return false;
    operands = branch.getSuccessorOperands(edge).getForwardedOperands();
  }
  *length = operands.size();
  *start = operands.empty() ? 0 : operands.getBeginOperandIndex();
  return true;
}

void shaleEdgeSetOperands(MlirOperation op, unsigned edge, ShaleSlice values) {
  if (auto branch = dyn_cast<BranchOpInterface>(unwrap(op)))
    branch.getSuccessorOperands(edge).getMutableForwardedOperands().assign(view<Value>(values));
}

MlirOperation shaleBlockLast(MlirBlock block) {
  return wrap(unwrap(block)->empty() ? nullptr : &unwrap(block)->back());
}

void shaleBlockUnlink(MlirBlock block) { unwrap(block)->dropAllReferences(); }

void shaleBlockSplice(MlirBlock to, MlirOperation first) {
  Block *from = unwrap(first)->getBlock();
  unwrap(to)->getOperations().splice(unwrap(to)->end(), from->getOperations(), unwrap(first)->getIterator(),
                                     from->end());
}

MlirType shaleVectorParts(MlirType type, size_t *lanes) {
  auto vector = dyn_cast<VectorType>(unwrap(type));
  if (!vector || vector.getShape().size() != 1 || vector.getScalableDims()[0])
    return {};
  *lanes = vector.getShape()[0];
  return wrap(vector.getElementType());
}

MlirAttribute shaleNumberGet(MlirType raw, uint64_t bits) {
  Type type = unwrap(raw);
  APInt value(type.isIndex() ? 64 : type.getIntOrFloatBitWidth(), bits, false, true);
  if (auto real = dyn_cast<FloatType>(type))
    return wrap(FloatAttr::get(type, APFloat(real.getFloatSemantics(), value)));
  return wrap(IntegerAttr::get(type, value));
}

bool shaleNumberBits(MlirAttribute attribute, uint64_t *bits) {
  APInt value;
  if (auto integer = dyn_cast<IntegerAttr>(unwrap(attribute)))
    value = integer.getValue();
  else if (auto real = dyn_cast<FloatAttr>(unwrap(attribute)))
    value = real.getValue().bitcastToAPInt();
  else
    return false;
  *bits = value.getLimitedValue();
  return value.getActiveBits() <= 64;
}

MlirAttribute shaleElement(MlirAttribute dense, size_t index) {
  return wrap(cast<DenseElementsAttr>(unwrap(dense)).getValues<Attribute>()[index]);
}

ShaleSlice shaleAttributeItems(MlirAttribute attribute) {
  if (auto array = dyn_cast<ArrayAttr>(unwrap(attribute)))
    return slice(array.getValue());
  if (auto dense = dyn_cast<DenseArrayAttr>(unwrap(attribute)))
    return {dense.getRawData().data(), size_t(dense.size())};
  return slice(cast<DictionaryAttr>(unwrap(attribute)).getValue());
}

MlirAttribute shaleDictionaryGet(MlirContext context, ShaleSlice named) {
  return wrap(dictionary(unwrap(context), named));
}

MlirLocation shaleLocationGet(MlirAttribute file, unsigned line, unsigned column) {
  return wrap(Location(FileLineColLoc::get(cast<StringAttr>(unwrap(file)), line, column)));
}

// An error does not quote the whole op, which may be a module.
void shaleQuietErrors(MlirContext context) { unwrap(context)->printOpOnDiagnostic(false); }

void shaleEmit(MlirLocation location, MlirDiagnosticSeverity severity, MlirStringRef message, size_t notes,
               const MlirLocation *noteLocations, const MlirStringRef *noteMessages) {
  Location at = unwrap(location);
  InFlightDiagnostic diagnostic = severity == MlirDiagnosticError     ? emitError(at)
                                  : severity == MlirDiagnosticWarning ? emitWarning(at)
                                                                      : emitRemark(at);
  diagnostic << unwrap(message);
  for (size_t note = 0; note < notes; ++note)
    diagnostic.attachNote(unwrap(noteLocations[note])) << unwrap(noteMessages[note]);
}

bool shaleParseSource(MlirContext context, MlirStringRef source, MlirStringRef name, bool positions, MlirBlock into) {
  llvm::SaveAndRestore scope(everywhere, positions ? MlirLocation{} : mlirLocationUnknownGet(context));
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(name)), SMLoc());
  return succeeded(parseSourceFile(sources, unwrap(into), ParserConfig(unwrap(context), false)));
}

namespace {
// The C API's stream calls back for every token; this one buffers.
struct Sink : raw_ostream {
  MlirStringCallback callback;
  void *data;
  uint64_t written = 0;
  Sink(MlirStringCallback callback, void *data) : callback(callback), data(data) { SetBufferSize(1 << 16); }
  ~Sink() override { flush(); }
  void write_impl(const char *bytes, size_t size) final {
    callback({bytes, size}, data);
    written += size;
  }
  uint64_t current_pos() const final { return written; }
};
} // namespace

void shaleWrite(MlirOperation op, MlirOpPrintingFlags text, MlirStringCallback callback, void *data) {
  Sink sink(callback, data);
  if (text.ptr)
    unwrap(op)->print(sink, unwrap(text)->assumeVerified());
  else
    (void)writeBytecodeToFile(unwrap(op), sink);
}
