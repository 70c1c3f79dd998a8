// Shared by the binding's files.
#pragma once

#include "binding.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/Dialect.h"

struct ShaleNamer {
  llvm::function_ref<void(void *, llvm::StringRef)> name;
};

namespace shale {
extern const ShaleHooks *hooks;
// If set, the location of all that is being parsed.
inline thread_local MlirLocation everywhere;

// MLIR's handles are single pointers, so Rust's slices of them are read in place.
template <class T> llvm::ArrayRef<T> view(ShaleSlice slice) {
  return {static_cast<const T *>(slice.data), slice.length};
}
template <class T> ShaleSlice slice(llvm::ArrayRef<T> items) { return {items.data(), items.size()}; }

inline mlir::Dialect *unwrapDialect(ShaleDialect *d) { return reinterpret_cast<mlir::Dialect *>(d); }
inline ShaleParser *wrapParser(mlir::AsmParser &p) { return reinterpret_cast<ShaleParser *>(&p); }
inline ShalePrinter *wrapPrinter(mlir::AsmPrinter &p) { return reinterpret_cast<ShalePrinter *>(&p); }
} // namespace shale
