// MLIR's SPIR-V serializer and deserializer, which have no C API.
#include "internal.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "mlir/Target/SPIRV/Serialization.h"

using namespace mlir;
using namespace shale;

bool shaleSpirvSerialize(MlirOperation module, MlirStringCallback callback, void *sink) {
  auto op = cast<spirv::ModuleOp>(unwrap(module));
  if (!op.getVceTriple())
    op.setVceTripleAttr(spirv::VerCapExtAttr::get(spirv::Version::V_1_0, {}, {}, op.getContext()));
  SmallVector<uint32_t, 0> words;
  if (failed(spirv::serialize(op, words)))
    return false;
  callback({reinterpret_cast<const char *>(words.data()), words.size_in_bytes()}, sink);
  return true;
}

bool shaleSpirvDeserialize(MlirContext context, ShaleSlice words, MlirBlock into) {
  unwrap(context)->loadDialect<spirv::SPIRVDialect>();
  OwningOpRef<spirv::ModuleOp> module = spirv::deserialize(view<uint32_t>(words), unwrap(context));
  if (!module)
    return false;
  unwrap(into)->push_back(module.release());
  return true;
}
