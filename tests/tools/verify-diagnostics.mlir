// An error that nothing expects fails the run, and so does an expectation that nothing meets.
// RUN: not shale-opt --verify-diagnostics %s 2>&1 | FileCheck %s
// CHECK: verify-diagnostics.mlir:[[@LINE+2]]:1: error: unexpected error: 'hlsl.resource' op needs the type of a resource
// CHECK: verify-diagnostics.mlir:[[@LINE+2]]:1: error: expected warning "never said" was not produced
hlsl.resource @plain : f32
// expected-warning {{never said}}
