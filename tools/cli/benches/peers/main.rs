//! Times Shale beside its peers, and prints the tables of `docs/benchmarks.md`.
//!
//! An argument picks the groups whose names contain it. `SEED` picks other inputs.

mod bench;
mod growth;
mod inputs;
mod tools;

use std::env;

use bench::Bench;

const CLANG: &str = "clang -cc1 -triple spirv1.6-unknown-vulkan1.3-compute -x hlsl -O1 -emit-llvm";
const GLSLANG: &str = "glslang --quiet -V -D -S comp -e main";
const VALIDATE: &str = "spirv-val --target-env vulkan1.3 ours.spv";

type Group = fn(&Bench, u64);

const GROUPS: &[(&str, Group)] = &[
    ("llvm", llvm),
    ("hlsl", hlsl),
    ("spirv", spirv),
    ("batch", batch),
    ("shaders", shaders),
    ("growth", growth::growth),
    ("tools", tools::tools),
];

fn main() {
    let wanted = env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let seed = env::var("SEED").map_or(0, |it| it.parse().expect("SEED is a number"));
    let bench = Bench::new();
    GROUPS.iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(_, run)| run(&bench, seed));
}

/// llc crashes on inputs that are much larger.
fn llvm(bench: &Bench, seed: u64) {
    for size in [10, 300] {
        bench.write("in.hlsl", &inputs::kernel(size, 1, seed));
        bench.run(&format!("{CLANG} in.hlsl -o in.ll"));
        let (ours, theirs) =
            ("shale compile in.ll -Fo ours.spv", "llc -O0 -filetype=obj in.ll -o theirs.spv");
        bench.compare("LLVM IR to SPIR-V", &format!("{size} statements"), ours, "llc -O0", theirs);
        bench.run(VALIDATE);
    }
}

fn hlsl(bench: &Bench, seed: u64) {
    for size in [10, 300, 3000] {
        bench.write("in.hlsl", &inputs::kernel(size, 1, seed));
        let (ours, theirs) = (
            "shale compile -T cs_6_0 in.hlsl -Fo ours.spv",
            format!("{GLSLANG} in.hlsl -o theirs.spv"),
        );
        bench.compare("HLSL to SPIR-V", &format!("{size} statements"), ours, "glslang", &theirs);
        bench.run(VALIDATE);
    }
}

fn spirv(bench: &Bench, seed: u64) {
    for size in [2, 1000] {
        bench.write("in.comp", &inputs::library(size, seed));
        bench.run("glslang --quiet -V --target-env vulkan1.3 in.comp -o in.spv");
        let input = format!("{size} functions");
        let translate = |job, arguments: &str| {
            let line = |tool, who| {
                format!("{tool}-translate --no-implicit-module {}", arguments.replace('*', who))
            };
            bench.compare(
                job,
                &input,
                &line("shale", "ours"),
                "mlir-translate",
                &line("mlir", "theirs"),
            );
        };
        translate("SPIR-V to MLIR", "--deserialize-spirv in.spv -o *.mlir");
        translate("MLIR to SPIR-V", "--serialize-spirv *.mlir -o *.spv");
        bench.run(VALIDATE);
        let (ours, theirs) =
            ("shale-opt in.spv --emit=spirv -o ours.spv", "spirv-opt in.spv -o theirs.spv");
        bench.compare("SPIR-V to IR to SPIR-V", &input, ours, "spirv-opt", theirs);
        bench.run(VALIDATE);
    }
}

fn batch(bench: &Bench, seed: u64) {
    let files = Vec::from_iter((0..100).map(|number| {
        let file = format!("{number}.hlsl");
        bench.write(&file, &inputs::kernel(30, 1, seed + number));
        file
    }));
    bench.write("files", &files.join("\n"));
    let cores = std::thread::available_parallelism().unwrap();
    let ours = format!("shale compile -T cs_6_0 --out-dir out {}", files.join(" "));
    let theirs = format!("xargs -a files -P {cores} -I FILE {GLSLANG} FILE -o FILE.spv");
    bench.compare("Many files", "100 of 30 statements", &ours, "glslang, on each core", &theirs);
}

/// The code that comes out, as the time that lavapipe takes to run it.
fn shaders(bench: &Bench, seed: u64) {
    shader(bench, "Running random statements", &inputs::kernel(40, 500, seed));
    for (name, body) in inputs::ALGORITHMS {
        shader(bench, &format!("Running {name}"), &inputs::algorithm(body));
    }
}

fn shader(bench: &Bench, job: &str, source: &str) {
    bench.write("in.hlsl", source);
    bench.write("in.yaml", &inputs::pipeline());
    bench.run("shale compile -T cs_6_0 in.hlsl -Fo ours.spv");
    bench.run(&format!("{GLSLANG} in.hlsl -o plain.spv"));
    bench.run("spirv-opt -O plain.spv -o theirs.spv");
    let count = |file| {
        bench.run(&format!("spirv-dis --no-header {file} -o listing"));
        bench.read("listing").iter().filter(|&&byte| byte == b'\n').count()
    };
    let (ours, theirs) =
        ("shale run --quiet in.yaml ours.spv", "shale run --quiet in.yaml theirs.spv");
    let input = format!("{} instructions against {}", count("ours.spv"), count("theirs.spv"));
    bench.compare(job, &input, ours, "glslang, spirv-opt -O", theirs);
}
