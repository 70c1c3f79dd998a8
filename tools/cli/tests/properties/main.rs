//! Generated shaders, whose values on Vulkan must be those of a model, or of another compiler.

mod control_flow;
mod layouts;
mod programs;

use proptest::test_runner::{Config, RngSeed};
use shale::{
    Source, Toolchain,
    compile::{Settings, compile},
    define::Session,
};
use shale_runner::{Options, Pipeline};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` is set.
fn config(cases: u32) -> Config {
    let mut config =
        Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

fn compiled(mlir: &str, settings: &Settings) -> Vec<u32> {
    let session = Session::new(&Toolchain::default().dialects);
    let source = Source { name: "generated.mlir".into(), bytes: mlir.into() };
    compile(&source, session.context(), settings).unwrap_or_else(|error| panic!("{error}\n{mlir}"))
}

/// Binds each of `buffers`, a kind and its words, at its index.
fn pipeline(buffers: &[(&str, Vec<u32>)]) -> String {
    let (mut data, mut bindings) = (String::new(), String::new());
    for (index, (kind, words)) in buffers.iter().enumerate() {
        data += &format!("  - {{ Name: b{index}, Format: UInt32, Data: {words:?} }}\n");
        bindings += &format!(
            "    - {{ Name: b{index}, Kind: {kind}, VulkanBinding: {{ Binding: {index} }} }}\n"
        );
    }
    format!(
        "Shaders: [{{ Stage: Compute, Entry: main }}]\nBuffers:\n{data}DescriptorSets:\n  - Resources:\n{bindings}"
    )
}

/// The words of the buffers after the run.
fn run(module: &[u32], buffers: &[(&str, Vec<u32>)]) -> Vec<Vec<u32>> {
    let yaml = pipeline(buffers);
    let outcome =
        shale_runner::run(&Pipeline::parse(yaml.as_bytes()).unwrap(), module, &Options::default())
            .unwrap();
    let words =
        |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    outcome.buffers.iter().map(|buffer| words(&buffer.elements()[0])).collect()
}
