func.func @folds(%x: f32, %t: f32) -> f32 {
  %same = blend.mix %x to %x by %t : f32
  return %same : f32
}

// -----

func.func @overshoots(%x: f32, %y: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  // expected-error @+1 {{needs a weight from 0 to 1}}
  %far = blend.mix %x to %y by %two : f32
  return %far : f32
}
