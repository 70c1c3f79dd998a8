//! The passes and tools that have no peer, and the library.

use std::time::Instant;

use shale::{Source, Toolchain, compile::compile, define::Session};

use crate::{bench::Bench, inputs};

const PATTERN: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/patterns/add-to-sub.mlir");

/// `*` is an input without its ending. Each line may use what those before it have written.
const JOBS: &[(&str, &str)] = &[
    ("Reading and writing alone", "shale-opt *.spv --emit=spirv -o result"),
    ("Buffers to pointers", "shale-opt *.spv --spv-buffers-to-pointers --emit=spirv -o result"),
    ("NonUniform inference", "shale-opt *.spv --spv-infer-nonuniform --emit=spirv -o result"),
    ("A PDL pattern", "shale-opt *.spv --apply-patterns=pattern.mlir --emit=spirv -o result"),
    ("`--canonicalize --cse`", "shale-opt *.spv --canonicalize --cse --emit=spirv -o result"),
    ("To bytecode", "shale-opt *.spv --emit-bytecode -o *.mlirbc"),
    ("From bytecode", "shale-opt *.mlirbc --emit=spirv -o result"),
    ("To MLIR's `spirv` dialect", "shale-opt *.spv --convert-spv-to-spirv -o *.mlir"),
    ("From MLIR's `spirv` dialect", "shale-opt *.mlir --emit=spirv -o result"),
    ("Reflection", "shale reflect *.spv --json -o result"),
    ("HLSL to DXIL", "shale-opt *.hlsl --convert-hlsl-to-dxil --emit=llvm -o result"),
];

pub fn tools(bench: &Bench, seed: u64) {
    bench.table(&["Job", "Small input", "Large input"]);
    bench.write("pattern.mlir", &std::fs::read_to_string(PATTERN).unwrap());
    let sources = [("small", 2, 10), ("large", 1000, 3000)].map(|(name, functions, statements)| {
        bench.write("in.comp", &inputs::library(functions, seed));
        bench.run(&format!("glslang --quiet -V --target-env vulkan1.3 in.comp -o {name}.spv"));
        let (name, text) = (format!("{name}.hlsl"), inputs::kernel(statements, 1, seed));
        bench.write(&name, &text);
        Source { name, bytes: text.into_bytes() }
    });
    for (job, line) in JOBS {
        let [small, large] =
            ["small", "large"].map(|name| bench.medians([&line.replace('*', name)])[0]);
        println!("| {job} | {small} | {large} |");
    }
    let [small, large] = sources.map(|source| in_this_process(&source));
    println!("| HLSL to SPIR-V by the library | {small:.1} ms | {large:.1} ms |");
}

/// The median of milliseconds, with a new session each time.
fn in_this_process(source: &Source) -> f64 {
    let mut times = [(); 9].map(|()| {
        let (start, session) = (Instant::now(), Session::new(&Toolchain::default().dialects));
        compile(source, session.context(), &Default::default()).unwrap();
        drop(session);
        start.elapsed()
    });
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}
