// MLIR's interpreter for PDL, one pattern and one op at a time. The driver is in Rust.
#include "internal.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace shale;

struct ShalePdl {
  FrozenRewritePatternSet patterns;
  PatternApplicator applicator;
  ShalePdl(PDLPatternModule module) : patterns(RewritePatternSet(std::move(module))), applicator(patterns) {
    applicator.applyDefaultCostModel();
  }
};

namespace {
// Creates ops, and leaves it to the host to replace and erase them.
struct Relay : PatternRewriter {
  const ShalePdlHost &host;
  Relay(MLIRContext *context, const ShalePdlHost &host) : PatternRewriter(context), host(host) {}
  using PatternRewriter::replaceOp;
  void replaceOp(Operation *op, ValueRange values) final {
    host.remove(host.state, wrap(op), slice<Value>(llvm::to_vector(values)));
  }
  void eraseOp(Operation *op) final { host.remove(host.state, wrap(op), {}); }
  bool canRecoverFromRewriteFailure() const final { return true; }
};

PDLRewriteFunction native(size_t index) {
  return [index](PatternRewriter &rewriter, PDLResultList &results, ArrayRef<PDLValue> values) {
    const ShalePdlHost &host = static_cast<Relay &>(rewriter).host;
    SmallVector<const void *> arguments;
    for (PDLValue value : values)
      arguments.push_back(value.getAsOpaquePointer());
    MlirValue result{};
    bool holds = host.call(host.state, index, slice<const void *>(arguments), &result);
    if (result.ptr)
      results.push_back(unwrap(result));
    return success(holds);
  };
}
} // namespace

void shalePdlLoad(MlirContext context) { unwrap(context)->loadDialect<pdl::PDLDialect>(); }

ShalePdl *shalePdlCompile(MlirOperation pattern, ShaleSlice nativeNames) {
  OwningOpRef<ModuleOp> holder = ModuleOp::create(unwrap(pattern)->getLoc());
  holder->push_back(unwrap(pattern)->clone());
  PDLPatternModule module(std::move(holder));
  for (auto [index, name] : llvm::enumerate(view<MlirStringRef>(nativeNames))) {
    module.registerConstraintFunction(unwrap(name), native(index));
    module.registerRewriteFunction(unwrap(name), native(index));
  }
  return new ShalePdl(std::move(module));
}

bool shalePdlApply(ShalePdl *pattern, MlirOperation op, const ShalePdlHost *host) {
  Relay rewriter(unwrap(op)->getContext(), *host);
  return succeeded(pattern->applicator.matchAndRewrite(unwrap(op), rewriter));
}

void shalePdlFree(ShalePdl *pattern) { delete pattern; }
