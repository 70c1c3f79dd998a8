// LLVM's C API has these too, but in files that link in all of its analyses. Their constructors
// would run at each start.
#include "internal.h"
#include "mlir/CAPI/Utils.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

bool shaleLlvmVerify(const void *module, MlirStringCallback callback, void *sink) {
  mlir::detail::CallbackOstream faults(callback, sink);
  return !llvm::verifyModule(*static_cast<const llvm::Module *>(module), &faults);
}

ShaleLlvmLayout shaleLlvmLayout(const void *module, void *sized) {
  const llvm::DataLayout &layout = static_cast<const llvm::Module *>(module)->getDataLayout();
  auto *type = static_cast<llvm::Type *>(sized);
  return {layout.getTypeAllocSize(type).getKnownMinValue(), layout.getTypeStoreSize(type).getKnownMinValue(),
          layout.getABITypeAlign(type).value()};
}
