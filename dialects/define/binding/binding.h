// What MLIR's C API lacks: dialects whose hooks live in Rust, and a few IR edits.
// Nothing here decides anything. The Rust declarations are generated from this file.
#pragma once

#include "mlir-c/Diagnostics.h"
#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

// A `&'static` Rust definition. Its address is the TypeID of what it defines.
typedef const void *ShaleDef;

typedef struct ShaleDialect ShaleDialect;
typedef struct ShaleNamer ShaleNamer;
typedef struct ShaleOpName ShaleOpName;
typedef struct ShaleParsedOp ShaleParsedOp;
typedef struct ShaleParser ShaleParser;
typedef struct ShalePrinter ShalePrinter;
typedef struct ShaleSymbols ShaleSymbols;

typedef struct {
  const void *data;
  size_t length;
} ShaleSlice;

typedef struct {
  MlirAttribute name, value;
} ShaleNamed;

typedef struct {
  ShaleSlice operands, results, attributes, successors;
  size_t regions;
} ShaleOpParts;

typedef struct {
  const char *position;
  MlirStringRef name;
  unsigned number;
} ShaleOperand;

typedef struct {
  ShaleOperand name;
  MlirType type;
  MlirLocation location;
} ShaleArgument;

typedef struct {
  MlirValue value;
  MlirAttribute constant;
} ShaleFolded;

enum ShaleTrait {
  ShalePure = 1 << 0,
  ShaleReads = 1 << 1,
  ShaleWrites = 1 << 2,
  ShaleAllocates = 1 << 3,
  ShaleTerminator = 1 << 4,
  ShaleBranch = 1 << 5,
  ShaleConstant = 1 << 6,
  ShaleCommutative = 1 << 7,
  ShaleSymbol = 1 << 8,
  ShaleSymbolUser = 1 << 9,
  ShaleSymbolTable = 1 << 10,
  ShaleIsolated = 1 << 11,
  ShaleNoTerminator = 1 << 12,
  ShaleFolds = 1 << 13,
  ShaleNames = 1 << 14,
  ShaleChecksSymbols = 1 << 15,
};

typedef struct {
  void (*load)(ShaleDef dialect, ShaleDialect *loaded);
  MlirOperation (*materialize)(ShaleDef dialect, MlirAttribute value, MlirType, MlirLocation);
  MlirAttribute (*parseData)(ShaleDef dialect, bool isType, ShaleParser *);
  void (*printData)(ShaleDef data, ShaleSlice parameters, ShalePrinter *);
  bool (*alias)(ShaleDef data, ShaleSlice parameters, ShaleNamer *);
  bool (*parse)(ShaleDef op, ShaleParser *, ShaleParsedOp *);
  void (*print)(ShaleDef op, MlirOperation, ShalePrinter *);
  bool (*verify)(ShaleDef op, MlirOperation);
  bool (*verifyRegions)(ShaleDef op, MlirOperation);
  bool (*verifySymbols)(ShaleDef op, MlirOperation, ShaleSymbols *);
  ShaleFolded (*fold)(ShaleDef op, MlirOperation, ShaleSlice constants);
  unsigned (*effects)(ShaleDef op, MlirOperation);
  void (*nameResults)(ShaleDef op, MlirOperation, ShaleNamer *);
  void (*nameArguments)(ShaleDef op, MlirOperation, ShaleNamer *);
  void (*nameBlocks)(ShaleDef op, MlirOperation, ShaleNamer *);
} ShaleHooks;

// dialect.cpp
void shaleRegister(MlirDialectRegistry, MlirStringRef name, ShaleDef, bool inlinable, const ShaleHooks *);
ShaleDialect *shaleLoadDialect(MlirContext, MlirStringRef name);
ShaleDialect *shaleLoadedDialect(MlirContext, size_t index);
ShaleDef shaleDialectDef(ShaleDialect *);
void shaleAddData(ShaleDialect *, bool isType, MlirStringRef name, ShaleDef);
MlirType shaleTypeGet(MlirContext, MlirStringRef name, ShaleDef, ShaleSlice parameters);
MlirAttribute shaleAttributeGet(MlirContext, MlirStringRef name, ShaleDef, ShaleSlice parameters);
ShaleDef shaleTypeDef(MlirType, ShaleSlice *parameters);
ShaleDef shaleAttributeDef(MlirAttribute, ShaleSlice *parameters);

// op.cpp
void shaleAddOp(ShaleDialect *, MlirStringRef name, ShaleDef, unsigned traits);
ShaleOpName *shaleOpName(MlirContext, MlirStringRef name);
ShaleDef shaleOpDef(MlirOperation);
MlirOperation shaleSymbolLookup(ShaleSymbols *, MlirOperation from, MlirAttribute reference);
void shaleName(ShaleNamer *, void *entity, MlirStringRef name);

// ir.cpp
MlirOperation shaleOpCreate(ShaleOpName *, MlirLocation, const ShaleOpParts *);
void shaleOpInsert(MlirOperation, MlirBlock, MlirOperation before, MlirRewriterBase listener);
void shaleOpUnlink(MlirOperation);
void shaleOpFree(MlirOperation);
bool shaleOpIsDead(MlirOperation);
bool shaleOpIsPure(MlirOperation);
MlirStringRef shaleOpText(MlirOperation);
MlirOperation shaleOpNext(MlirOperation);
MlirOperation shaleOpPrevious(MlirOperation);
ShaleSlice shaleOpAttributes(MlirOperation);
size_t shaleOpAttributesHash(MlirOperation);
bool shaleOpShape(MlirOperation, const void **parts, size_t room);
bool shaleOpIsAlike(MlirOperation, MlirOperation);
bool shaleEdgeOperands(MlirOperation, unsigned edge, unsigned *start, unsigned *length);
void shaleEdgeSetOperands(MlirOperation, unsigned edge, ShaleSlice values);
MlirOperation shaleBlockLast(MlirBlock);
void shaleBlockUnlink(MlirBlock);
void shaleBlockSplice(MlirBlock to, MlirOperation first);
MlirType shaleVectorParts(MlirType, size_t *lanes);
MlirAttribute shaleNumberGet(MlirType, uint64_t bits);
bool shaleNumberBits(MlirAttribute, uint64_t *bits);
MlirAttribute shaleElement(MlirAttribute dense, size_t index);
ShaleSlice shaleAttributeItems(MlirAttribute);
MlirAttribute shaleDictionaryGet(MlirContext, ShaleSlice named);
MlirLocation shaleLocationGet(MlirAttribute file, unsigned line, unsigned column);
void shaleQuietErrors(MlirContext);
void shaleEmit(MlirLocation, MlirDiagnosticSeverity, MlirStringRef message, size_t notes,
               const MlirLocation *noteLocations, const MlirStringRef *noteMessages);
bool shaleParseSource(MlirContext, MlirStringRef source, MlirStringRef name, bool positions, MlirBlock into);
void shaleWrite(MlirOperation, MlirOpPrintingFlags textOrNull, MlirStringCallback, void *sink);

// text.cpp. A parse that returns false or null has reported an error, unless it is `Optional`.
MlirContext shaleParserContext(ShaleParser *);
const char *shaleParserPosition(ShaleParser *);
void shaleParserError(ShaleParser *, const char *position, MlirStringRef message);
bool shaleParseOptionalPunctuation(ShaleParser *, char first);
bool shaleParseOptionalKeyword(ShaleParser *, MlirStringRef expectedOrEmpty, MlirStringRef *found);
MlirAttribute shaleParseOptionalString(ShaleParser *);
MlirAttribute shaleParseOptionalSymbol(ShaleParser *);
bool shaleParseInteger(ShaleParser *, uint64_t *magnitude, bool *negative);
MlirType shaleParseType(ShaleParser *);
MlirAttribute shaleParseAttribute(ShaleParser *, MlirType typeOrNull);
bool shaleParseOperand(ShaleParser *, ShaleOperand *);
MlirValue shaleResolveOperand(ShaleParser *, const ShaleOperand *, MlirType);
MlirBlock shaleParseSuccessor(ShaleParser *);
bool shaleParseArgument(ShaleParser *, ShaleArgument *);
bool shaleParseRegion(ShaleParser *, ShaleParsedOp *, ShaleSlice arguments, bool present);
size_t shaleParserResultCount(ShaleParser *);
MlirStringRef shaleParserResultName(ShaleParser *, unsigned index);
void shaleParsedOpFill(ShaleParsedOp *, const ShaleOpParts *);

bool shalePrinterIsDry(ShalePrinter *);
void shalePrintText(ShalePrinter *, MlirStringRef);
void shalePrintString(ShalePrinter *, MlirStringRef, bool bareIfKeyword);
void shalePrintSymbol(ShalePrinter *, MlirStringRef);
void shalePrintNewline(ShalePrinter *, int indentChange);
void shalePrintType(ShalePrinter *, MlirType);
void shalePrintAttribute(ShalePrinter *, MlirAttribute);
void shalePrintOperand(ShalePrinter *, MlirValue);
bool shalePrintsOperandAs(ShalePrinter *, MlirValue, MlirStringRef name);
void shalePrintArgument(ShalePrinter *, MlirValue);
void shalePrintSuccessor(ShalePrinter *, MlirBlock);
void shalePrintRegion(ShalePrinter *, MlirRegion, bool entryArguments);
void shalePrintDictionary(ShalePrinter *, ShaleSlice named);

// llvm.cpp
typedef struct {
  // From one value to the next, and what storing one may change.
  uint64_t size, stored, align;
} ShaleLlvmLayout;
bool shaleLlvmVerify(const void *module, MlirStringCallback, void *sink);
ShaleLlvmLayout shaleLlvmLayout(const void *module, void *sizedType);

// pdl.cpp
typedef struct ShalePdl ShalePdl;
typedef struct {
  void *state;
  bool (*call)(void *state, size_t native, ShaleSlice arguments, MlirValue *result);
  void (*remove)(void *state, MlirOperation, ShaleSlice replacements);
} ShalePdlHost;
void shalePdlLoad(MlirContext);
ShalePdl *shalePdlCompile(MlirOperation pattern, ShaleSlice nativeNames);
bool shalePdlApply(ShalePdl *, MlirOperation, const ShalePdlHost *);
void shalePdlFree(ShalePdl *);

// spirv.cpp
bool shaleSpirvSerialize(MlirOperation module, MlirStringCallback, void *sink);
bool shaleSpirvDeserialize(MlirContext, ShaleSlice words, MlirBlock into);

// stock.cpp
void shaleRegisterStockDialects(MlirDialectRegistry);
void shaleDialectNames(MlirContext, MlirStringCallback each, void *sink);
void shaleRegisterStockPasses(void);

#ifdef __cplusplus
}
#endif
