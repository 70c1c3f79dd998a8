//! Generated shaders that every peer can read.

use shale_testing::Grammar;

const HLSL_HEAD: &str = "\
#ifdef __clang__
typedef unsigned int uint;
typedef vector<uint, 3> uint3;
typedef vector<float, 4> float4;
#endif
StructuredBuffer<float4> Colours : register(t0);
StructuredBuffer<uint> Seeds : register(t1);
RWStructuredBuffer<float4> Results : register(u2);
";

const GLSL_HEAD: &str = "\
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer A { vec4 Colours[]; };
layout(binding = 1) buffer B { uint Seeds[]; };
layout(binding = 2) buffer C { vec4 Results[]; };
";

fn expand(text: &str, seed: u64) -> String {
    Grammar::new(include_str!("kernels.txt")).expand(text, 4, seed)
}

/// One function of this many statements, which it repeats `rounds` times.
pub fn kernel(statements: usize, rounds: u32, seed: u64) -> String {
    let body = expand(&"$statement\n".repeat(statements), seed);
    format!(
        "{HLSL_HEAD}[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {{
  uint base = id.x * 4, hash = id.x;
  float4 colour = Colours[id.x & 255];
  for (uint round = 0; round < {rounds}; ++round) {{\n{body}}}
  Results[base & 16383] = colour;
}}\n"
    )
}

/// Shaders as people write them. Each has a function `Result` of an invocation's `id`.
pub const ALGORITHMS: [(&str, &str); 3] = [
    ("a ray marcher", include_str!("march.hlsl")),
    ("a sort in shared memory", include_str!("sort.hlsl")),
    ("matrices and arrays", include_str!("skin.hlsl")),
];

pub fn algorithm(body: &str) -> String {
    format!(
        "{HLSL_HEAD}{body}[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {{ Results[id.x & 16383] = Result(id.x); }}\n"
    )
}

/// GLSL with this many functions. It has no loops, whose merges mlir-translate often refuses.
pub fn library(functions: usize, seed: u64) -> String {
    let steps = "$step ".repeat(8);
    let define =
        |n| format!("vec4 f{n}(vec4 colour, uint hash, uint base) {{ {steps}return colour; }}\n");
    let call = |n| format!("colour = f{n}(colour, Seeds[0], 0u);\n");
    let definitions = expand(&String::from_iter((0..functions).map(define)), seed);
    let calls = String::from_iter((0..functions).map(call));
    format!(
        "{GLSL_HEAD}{definitions}void main() {{\nvec4 colour = Colours[0];\n{calls}Results[0] = colour;\n}}\n"
    )
}

/// Runs [`kernel`] on so many invocations that starting the driver counts for little.
pub fn pipeline() -> String {
    let colours = Vec::from_iter((0..1024_u16).map(|it| f32::from(it % 17) / 16.0));
    let seeds = Vec::from_iter((0..256_u32).map(|it| it.wrapping_mul(0x9e37_79b9)));
    format!(
        "Shaders: [{{ Stage: Compute, Entry: main }}]
DispatchParameters: {{ DispatchGroupCount: [512, 1, 1] }}
Buffers:
  - {{ Name: Colours, Format: Float32, Data: {colours:?} }}
  - {{ Name: Seeds, Format: UInt32, Data: {seeds:?} }}
  - {{ Name: Results, Format: Float32, FillSize: 262144 }}
DescriptorSets:
  - Resources:
    - {{ Name: Colours, Kind: StructuredBuffer, VulkanBinding: {{ Binding: 0 }} }}
    - {{ Name: Seeds, Kind: StructuredBuffer, VulkanBinding: {{ Binding: 1 }} }}
    - {{ Name: Results, Kind: RWStructuredBuffer, VulkanBinding: {{ Binding: 2 }} }}\n"
    )
}
