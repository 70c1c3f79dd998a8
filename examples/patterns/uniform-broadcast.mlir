// To broadcast a value that every lane has already does nothing.
pdl.pattern @needless_broadcast : benefit(1) {
  %value = operand
  %type = type
  %first = operation "spv.GroupNonUniformBroadcastFirst"(%value : !pdl.value) -> (%type : !pdl.type)
  apply_native_constraint "is_uniform"(%value : !pdl.value)
  rewrite %first {
    replace %first with (%value : !pdl.value)
  }
}
