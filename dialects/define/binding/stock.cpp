// The parts of MLIR that Shale links. Registering all of it would triple the start-up time.
#include "internal.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

void shaleRegisterStockDialects(MlirDialectRegistry registry) {
  unwrap(registry)->insert<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect, math::MathDialect,
                           scf::SCFDialect, spirv::SPIRVDialect, ub::UBDialect, vector::VectorDialect>();
  func::registerInlinerExtension(*unwrap(registry));
}

void shaleDialectNames(MlirContext context, MlirStringCallback each, void *sink) {
  for (StringRef name : unwrap(context)->getAvailableDialects())
    each(wrap(name), sink);
}

void shaleRegisterStockPasses() {
  registerCSE();
  registerCanonicalizer();
  registerControlFlowSink();
  registerInliner();
  registerLoopInvariantCodeMotion();
  registerPrintOpStats();
  registerSCCP();
  registerStripDebugInfo();
  registerSymbolDCE();
  registerSymbolPrivatize();
  registerPass([] { return createSCFToControlFlowPass(); });
}
