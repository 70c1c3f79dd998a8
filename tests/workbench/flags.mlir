// The flags that come from mlir-opt.

// RUN: shale-opt %s --pass-pipeline='builtin.module(hlsl-inline, func.func(cse,canonicalize{max-iterations=3}))' \
// RUN:   --mlir-print-ir-before-all 2>&1 >/dev/null | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: IR Dump Before hlsl-inline
// PIPELINE: IR Dump Before func.func(cse)
// PIPELINE: arith.addi
// PIPELINE-NEXT: arith.addi
// PIPELINE: IR Dump Before func.func(canonicalize{max-iterations=3})
// PIPELINE: arith.addi
// PIPELINE-NEXT: arith.muli

// RUN: shale-opt %s -cse -cse -sccp -mlir-print-ir-after-change -mlir-disable-threading -verify-each=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGE --implicit-check-not='IR Dump'
// CHANGE: IR Dump After cse

// RUN: shale-opt %s --cse --sccp --inline --mlir-print-ir-before=sccp --mlir-print-ir-after=cse,inline 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED --implicit-check-not='IR Dump'
// NAMED: IR Dump After cse
// NAMED: IR Dump Before sccp
// NAMED: IR Dump After inline

// RUN: echo 'Pattern => replace op<arith.muli>(a: Value, b: Value) -> (t: Type) with op<arith.mulf>(a, b) -> (t);' > wrong.pdll
// RUN: not shale-opt %s --cse --apply-patterns=wrong.pdll --mlir-print-ir-after-failure 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILURE --implicit-check-not='IR Dump'
// FAILURE: IR Dump After apply-patterns=wrong.pdll Failed
// FAILURE: "arith.mulf"(

// RUN: shale-opt %s --cse --sccp --mlir-timing 2>&1 | FileCheck %s --check-prefix=TIMING
// TIMING: Execution time report
// TIMING: %) cse
// TIMING-NEXT: %) Verifier
// TIMING: (100.0%) Total
// RUN: shale-opt %s --cse --sccp --mlir-timing --verify-each=false 2>&1 | FileCheck %s --check-prefix=ONCE
// ONCE: %) cse
// ONCE-NEXT: %) sccp
// ONCE-NEXT: %) Verifier

// RUN: shale-opt %s --emit-bytecode | shale-opt --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | FileCheck %s --check-prefix=GENERIC
// GENERIC: "arith.muli"({{.*}} loc(

// RUN: shale-opt %s --print-op-stats --control-flow-sink 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: arith.addi {{.*}} 2

// RUN: shale-opt --list-passes | FileCheck %s --check-prefix=PASSES
// PASSES: --convert-hlsl-to-spv
// PASSES-NEXT: target-env:
// PASSES: --cse
// RUN: shale-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: arith,builtin,{{.*}}hlsl,{{.*}}spv,

// A wrong command line exits with 2.
// RUN: for flag in --canonicalise --pass-pipeline=canonicalise --mlir-print-ir-after=canonicalise \
// RUN:   '--pass-pipeline=builtin.module(cse' '--pass-pipeline=cse{' '--pass-pipeline=func.func(hlsl-inline)' \
// RUN:   --hlsl-inline=depth=3; do shale-opt %s "$flag" 2>> errors; test $? = 2 || exit 1; done
// RUN: FileCheck %s --check-prefix=WRONG < errors
// WRONG: a similar argument exists: '--canonicalize'
// WRONG-COUNT-2: there is no pass 'canonicalise'; did you mean 'canonicalize'?
// WRONG: a '(' is not closed
// WRONG: a '{' is not closed
// WRONG: hlsl-inline runs on the whole module
// WRONG: has no option 'depth=3'

func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
