// Broken structured control flow.
// RUN: shale-opt %s --split-input-file --verify-diagnostics

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-error @+1 {{names 'jion', but no block has that label}}
    spv.BranchConditional %c, ^then, ^join merge jion
  ^then:
    spv.Branch ^join
  ^join:
    spv.Label join
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.Branch ^loop
  ^loop:
    // expected-error @+1 {{names 'nxet', but no block has that label}}
    spv.BranchConditional %c, ^next, ^exit merge exit continue nxet
  ^next:
    spv.Label next
    spv.Branch ^loop
  ^exit:
    spv.Label exit
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.Branch ^loop
  ^loop:
    // expected-error @+1 {{names 'exti', but no block has that label}}
    spv.BranchConditional %c, ^body, ^exit merge exti continue next
  ^body:
    spv.Branch ^next
  ^next:
    spv.Label next
    spv.Branch ^loop
  ^exit:
    spv.Label exit
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-error @+1 {{needs a merge block}}
    spv.BranchConditional %c, ^then, ^join
  ^then:
    spv.Branch ^join
  ^join:
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-error @+1 {{needs a merge block}}
    spv.Switch %i : i32, ^done
  ^done:
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.Branch ^again
  ^again:
    // expected-error @+1 {{is not the header of a loop}}
    spv.BranchConditional %c, ^again, ^done
  ^done:
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.Branch ^loop
  ^loop:
    // expected-error @+1 {{has 0 back edges}}
    spv.Branch ^next merge exit continue next
  ^next:
    spv.Label next
    spv.Branch ^exit
  ^exit:
    spv.Label exit
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-note @+1 {{other branch}}
    spv.BranchConditional %c, ^then, ^join merge join
  ^then:
    // expected-error @+1 {{merges at 'join', as another branch does}}
    spv.BranchConditional %c, ^join, ^join merge join
  ^join:
    spv.Label join
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.BranchConditional %c, ^then, ^else merge join
  ^then:
    // expected-error @+1 {{can be reached without passing through it}}
    spv.BranchConditional %c, ^else, ^else merge else
  ^else:
    spv.Label else
    spv.Branch ^join
  ^join:
    spv.Label join
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    spv.Branch ^one
  ^one:
    spv.Label same
    spv.Branch ^two
  ^two:
    // expected-error @+1 {{repeats the label of another block}}
    spv.Label same
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-error @+1 {{cannot begin a selection}}
    spv.Branch ^join merge join
  ^join:
    spv.Label join
    spv.Return
  }
}

// -----

spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1, %i: i32) {
    // expected-error @+1 {{passes 0 values to successor 0, which takes 1}}
    spv.Branch ^join
  ^join(%x: i32):
    spv.Return
  }
}

// -----

// A merge block that nothing reaches may have been erased.
spv.module v1.6 {
  spv.Capability Shader
  spv.func @f(%c: i1) {
    spv.BranchConditional %c, ^then, ^else merge gone
  ^then:
    spv.Return
  ^else:
    spv.Return
  }
}
