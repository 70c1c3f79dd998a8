// The primitives of MLIR's parser and printer.
#include "internal.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SmallString.h"

using namespace mlir;
using namespace shale;

static AsmParser &get(ShaleParser *parser) { return *reinterpret_cast<AsmParser *>(parser); }
static AsmPrinter &get(ShalePrinter *printer) { return *reinterpret_cast<AsmPrinter *>(printer); }
static OperationState &get(ShaleParsedOp *op) { return *reinterpret_cast<OperationState *>(op); }
static OpAsmParser &ofOp(ShaleParser *parser) { return static_cast<OpAsmParser &>(get(parser)); }
static OpAsmPrinter &ofOp(ShalePrinter *printer) { return static_cast<OpAsmPrinter &>(get(printer)); }

static ShaleOperand convert(const OpAsmParser::UnresolvedOperand &operand) {
  return {operand.location.getPointer(), wrap(operand.name), operand.number};
}
static OpAsmParser::UnresolvedOperand convert(const ShaleOperand &operand) {
  return {SMLoc::getFromPointer(operand.position), unwrap(operand.name), operand.number};
}

MlirContext shaleParserContext(ShaleParser *parser) { return wrap(get(parser).getContext()); }
const char *shaleParserPosition(ShaleParser *parser) { return get(parser).getCurrentLocation().getPointer(); }

void shaleParserError(ShaleParser *parser, const char *position, MlirStringRef message) {
  get(parser).emitError(SMLoc::getFromPointer(position), unwrap(message));
}

bool shaleParseOptionalPunctuation(ShaleParser *raw, char first) {
  AsmParser &parser = get(raw);
  switch (first) {
  case '(': return succeeded(parser.parseOptionalLParen());
  case ')': return succeeded(parser.parseOptionalRParen());
  case '[': return succeeded(parser.parseOptionalLSquare());
  case ']': return succeeded(parser.parseOptionalRSquare());
  case '{': return succeeded(parser.parseOptionalLBrace());
  case '}': return succeeded(parser.parseOptionalRBrace());
  case '<': return succeeded(parser.parseOptionalLess());
  case '>': return succeeded(parser.parseOptionalGreater());
  case ',': return succeeded(parser.parseOptionalComma());
  case ':': return succeeded(parser.parseOptionalColon());
  case '=': return succeeded(parser.parseOptionalEqual());
  case '?': return succeeded(parser.parseOptionalQuestion());
  case '+': return succeeded(parser.parseOptionalPlus());
  case '*': return succeeded(parser.parseOptionalStar());
  case '|': return succeeded(parser.parseOptionalVerticalBar());
  case '-': return succeeded(parser.parseOptionalArrow());
  default: return false;
  }
}

bool shaleParseOptionalKeyword(ShaleParser *parser, MlirStringRef expected, MlirStringRef *found) {
  if (expected.length)
    return succeeded(get(parser).parseOptionalKeyword(unwrap(expected)));
  StringRef keyword;
  bool present = succeeded(get(parser).parseOptionalKeyword(&keyword));
  *found = wrap(keyword);
  return present;
}

MlirAttribute shaleParseOptionalString(ShaleParser *parser) {
  std::string text;
  bool present = succeeded(get(parser).parseOptionalString(&text));
  return wrap(present ? StringAttr::get(get(parser).getContext(), text) : Attribute());
}

MlirAttribute shaleParseOptionalSymbol(ShaleParser *parser) {
  StringAttr name;
  return wrap(succeeded(get(parser).parseOptionalSymbolName(name)) ? name : Attribute());
}

bool shaleParseInteger(ShaleParser *parser, uint64_t *magnitude, bool *negative) {
  SMLoc position = get(parser).getCurrentLocation();
  APInt value;
  if (failed(get(parser).parseInteger(value)))
    return false;
  *negative = value.isNegative();
  *magnitude = value.abs().getLimitedValue();
  return value.abs().getActiveBits() <= 64 || succeeded(get(parser).emitError(position, "integer is too large"));
}

MlirType shaleParseType(ShaleParser *parser) {
  Type type;
  return wrap(succeeded(get(parser).parseType(type)) ? type : Type());
}

MlirAttribute shaleParseAttribute(ShaleParser *parser, MlirType type) {
  Attribute attribute;
  return wrap(succeeded(get(parser).parseAttribute(attribute, unwrap(type))) ? attribute : Attribute());
}

bool shaleParseOperand(ShaleParser *parser, ShaleOperand *result) {
  OpAsmParser::UnresolvedOperand operand{};
  bool parsed = succeeded(ofOp(parser).parseOperand(operand));
  *result = convert(operand);
  return parsed;
}

MlirValue shaleResolveOperand(ShaleParser *parser, const ShaleOperand *operand, MlirType type) {
  SmallVector<Value, 1> values;
  return wrap(succeeded(ofOp(parser).resolveOperand(convert(*operand), unwrap(type), values)) ? values[0] : Value());
}

MlirBlock shaleParseSuccessor(ShaleParser *parser) {
  Block *block;
  return wrap(succeeded(ofOp(parser).parseSuccessor(block)) ? block : nullptr);
}

bool shaleParseArgument(ShaleParser *parser, ShaleArgument *result) {
  OpAsmParser::Argument argument{};
  bool parsed = succeeded(ofOp(parser).parseArgument(argument, /*allowType=*/true));
  *result = {convert(argument.ssaName), wrap(argument.type),
             argument.sourceLoc ? wrap(*argument.sourceLoc) : MlirLocation{}};
  return parsed;
}

bool shaleParseRegion(ShaleParser *parser, ShaleParsedOp *op, ShaleSlice raw, bool present) {
  Region *region = get(op).addRegion();
  SmallVector<OpAsmParser::Argument> arguments;
  for (const ShaleArgument &argument : view<ShaleArgument>(raw)) {
    auto location = argument.location.ptr ? std::optional(unwrap(argument.location)) : std::nullopt;
    arguments.push_back({convert(argument.name), unwrap(argument.type), {}, location});
  }
  if (present && failed(ofOp(parser).parseRegion(*region, arguments)))
    return false;
  if (present && region->empty())
    region->emplaceBlock();
  return true;
}

size_t shaleParserResultCount(ShaleParser *parser) { return ofOp(parser).getNumResults(); }

MlirStringRef shaleParserResultName(ShaleParser *parser, unsigned index) {
  return wrap(ofOp(parser).getResultName(index).first);
}

void shaleParsedOpFill(ShaleParsedOp *op, const ShaleOpParts *parts) {
  get(op).addOperands(view<Value>(parts->operands));
  get(op).addTypes(view<Type>(parts->results));
  get(op).addAttributes(view<NamedAttribute>(parts->attributes));
  get(op).addSuccessors(view<Block *>(parts->successors));
}

bool shalePrinterIsDry(ShalePrinter *printer) {
  raw_ostream &out = get(printer).getStream();
  return typeid(out) == typeid(llvm::raw_null_ostream);
}

void shalePrintText(ShalePrinter *printer, MlirStringRef text) { get(printer).getStream() << unwrap(text); }

void shalePrintString(ShalePrinter *printer, MlirStringRef text, bool bareIfKeyword) {
  bareIfKeyword ? get(printer).printKeywordOrString(unwrap(text)) : get(printer).printString(unwrap(text));
}

void shalePrintSymbol(ShalePrinter *printer, MlirStringRef name) { get(printer).printSymbolName(unwrap(name)); }

void shalePrintNewline(ShalePrinter *printer, int indentChange) {
  if (indentChange)
    indentChange > 0 ? get(printer).increaseIndent() : get(printer).decreaseIndent();
  get(printer).printNewline();
}

void shalePrintType(ShalePrinter *printer, MlirType type) { get(printer).printType(unwrap(type)); }

void shalePrintAttribute(ShalePrinter *printer, MlirAttribute value) { get(printer).printAttribute(unwrap(value)); }

void shalePrintOperand(ShalePrinter *printer, MlirValue value) { ofOp(printer).printOperand(unwrap(value)); }

bool shalePrintsOperandAs(ShalePrinter *printer, MlirValue value, MlirStringRef name) {
  SmallString<32> printed;
  llvm::raw_svector_ostream out(printed);
  ofOp(printer).printOperand(unwrap(value), out);
  return printed.substr(1) == unwrap(name);
}

void shalePrintArgument(ShalePrinter *printer, MlirValue value) {
  ofOp(printer).printRegionArgument(cast<BlockArgument>(unwrap(value)));
}

void shalePrintSuccessor(ShalePrinter *printer, MlirBlock block) { ofOp(printer).printSuccessor(unwrap(block)); }

void shalePrintRegion(ShalePrinter *printer, MlirRegion region, bool entryArguments) {
  ofOp(printer).printRegion(*unwrap(region), entryArguments);
}

void shalePrintDictionary(ShalePrinter *printer, ShaleSlice named) {
  ofOp(printer).printOptionalAttrDict(view<NamedAttribute>(named));
}
