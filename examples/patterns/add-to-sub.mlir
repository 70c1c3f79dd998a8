// A wrong rewrite, for --check-with to catch: a + b becomes a - b.
pdl.pattern @add_to_sub : benefit(1) {
  %a = operand
  %b = operand
  %type = type
  %add = operation "spv.FAdd"(%a, %b : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  rewrite %add {
    %sub = operation "spv.FSub"(%a, %b : !pdl.value, !pdl.value) -> (%type : !pdl.type)
    replace %add with %sub
  }
}
