//! The runner, through its library interface. Every run is watched by the validation layer.

mod addresses;
mod bad_pipelines;
mod buffers;
mod devices;
mod draws;
mod misfits;
mod results;
mod textures;

use std::fs;

use pretty_assertions::assert_eq;
use shale_runner::{Error, Options, Outcome, Pipeline, run, words_from_bytes};
use shale_testing::{assemble, tool};

const SHADERS: &str = "Shaders: [{ Stage: Compute, Entry: main }]";

/// A pipeline for the entry point `main`. `rest` starts on line 1.
fn pipeline(rest: &str) -> Pipeline {
    Pipeline::parse(format!("{rest}\n{SHADERS}").as_bytes()).unwrap_or_else(|it| panic!("{it}"))
}

fn glsl(source: &str) -> Vec<u32> {
    glsl_stage("comp", source)
}

fn glsl_stage(stage: &str, source: &str) -> Vec<u32> {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = [&format!("in.{stage}"), "out.spv"].map(|name| folder.path().join(name));
    fs::write(&input, format!("#version 460\n{source}")).unwrap();
    let mut glslang = tool("glslangValidator");
    glslang.args(["--target-env", "vulkan1.2", "-o"]).args([&output, &input]);
    let said = glslang.output().unwrap();
    assert!(said.status.success(), "{}", String::from_utf8_lossy(&said.stdout));
    words_from_bytes(&fs::read(output).unwrap()).unwrap()
}

/// A shader that does nothing, with more capabilities and extensions in `preamble`.
fn empty_shader(preamble: &str) -> Vec<u32> {
    empty_shader_with(preamble, "OpExecutionMode %main LocalSize 1 1 1")
}

/// `modes` has the execution modes, and whatever they refer to.
fn empty_shader_with(preamble: &str, modes: &str) -> Vec<u32> {
    let text = format!(
        r#"OpCapability Shader
        {preamble}
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        {modes}
        %void = OpTypeVoid
        %signature = OpTypeFunction %void
        %main = OpFunction %void None %signature
        %entry = OpLabel
        OpReturn
        OpFunctionEnd"#
    );
    assemble(&text, "vulkan1.1")
}

fn try_run(pipeline: &Pipeline, words: &[u32]) -> Result<Outcome, Error> {
    let options = Options { validation_layer: true, ..Options::default() };
    let outcome = run(pipeline, words, &options)?;
    assert_eq!(outcome.warnings, [""; 0]);
    Ok(outcome)
}

fn run_glsl(source: &str, yaml: &str) -> Outcome {
    try_run(&pipeline(yaml), &glsl(source)).unwrap_or_else(|error| panic!("{error}"))
}

/// The values of a buffer, as the output spells them.
fn values(outcome: &Outcome, name: &str) -> String {
    let buffer = outcome.buffer(name).unwrap();
    let values: Vec<_> = buffer.values().map(|bits| buffer.format.spell(bits)).collect();
    values.join(" ")
}
