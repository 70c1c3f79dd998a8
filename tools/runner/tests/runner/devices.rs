//! Choosing a device, and what is asked of it.

use pretty_assertions::assert_eq;
use shale_runner::{Error, Options, Pipeline, VulkanError, devices, requirements, run};
use shale_testing::skip_without_recent_vulkan_tools;

use crate::{empty_shader, empty_shader_with, glsl, pipeline, try_run, values};

/// Only of lavapipe do the tests know what it has and what it lacks.
fn runs_on_lavapipe() -> bool {
    devices().unwrap().iter().all(|device| device.name.starts_with("llvmpipe"))
}

#[test]
fn works_out_needs_without_a_device() {
    let words = empty_shader(
        r#"OpCapability Float16 OpCapability GroupNonUniformQuad OpExtension "SPV_KHR_8bit_storage""#,
    );
    let needs: Vec<_> = requirements(&words).unwrap().iter().map(ToString::to_string).collect();
    assert_eq!(
        needs,
        [
            "SPIR-V 1.3 needs Vulkan 1.1",
            "capability Float16 needs shaderFloat16",
            "capability GroupNonUniformQuad needs VK_SUBGROUP_FEATURE_QUAD_BIT",
            "extension SPV_KHR_8bit_storage needs Vulkan 1.2 or VK_KHR_8bit_storage",
        ]
    );
}

#[test]
fn enables_what_the_module_declares() {
    if skip_without_recent_vulkan_tools() {
        return;
    }
    for (capability, extension) in [
        ("Int64Atomics", "KHR_maximal_reconvergence"),
        ("Int64ImageEXT", "EXT_shader_image_int64"),
        ("VariablePointers", "KHR_variable_pointers"),
        ("UniformAndStorageBuffer8BitAccess", "KHR_8bit_storage"),
        ("StorageBufferArrayNonUniformIndexing", "EXT_descriptor_indexing"),
        ("AtomicFloat32MinMaxEXT", "EXT_shader_atomic_float_min_max"),
        ("ComputeDerivativeGroupQuadsKHR", "KHR_compute_shader_derivatives"),
        ("QuadControlKHR", "KHR_quad_control"),
        ("FloatControls2", "KHR_float_controls2"),
        ("RayQueryKHR", "KHR_ray_query"),
        ("RayTracingKHR", "KHR_ray_tracing"),
        ("Shader", "KHR_quad_control"),
    ] {
        let words =
            empty_shader(&format!(r#"OpCapability {capability} OpExtension "SPV_{extension}""#));
        match try_run(&pipeline("Buffers: []"), &words) {
            Ok(_) => {}
            Err(Error::Vulkan(VulkanError::Unmet { .. })) if !runs_on_lavapipe() => {}
            Err(error) => panic!("{capability}: {error}"),
        }
    }
}

#[test]
fn names_what_is_missing() {
    let words = empty_shader("OpCapability Kernel OpCapability FragmentBarycentricKHR");
    let error = try_run(&pipeline("Buffers: []"), &words).unwrap_err().to_string();
    let lines: Vec<_> = error.lines().collect();
    assert_eq!(lines[1], "  capability Kernel has no known counterpart in Vulkan");
    if runs_on_lavapipe() {
        assert_eq!(
            lines[2..],
            ["  capability FragmentBarycentricKHR needs fragmentShaderBarycentric"]
        );
    }
}

#[test]
fn names_the_limit_that_is_passed() {
    let pipeline =
        pipeline("Buffers: []\nDispatchParameters: { DispatchGroupCount: [1, 4000000000, 1] }");
    let error = try_run(&pipeline, &empty_shader("")).unwrap_err().to_string();
    assert!(error.contains("maxComputeWorkGroupCount"), "{error}");
}

#[test]
fn measures_a_workgroup_after_specialization() {
    let yaml = b"
Shaders:
  - Stage: Compute
    Entry: main
    SpecializationConstants: [{ ConstantID: 0, Type: UInt32, Value: 100000 }]
Buffers: []";
    let by_id = empty_shader_with(
        "",
        "OpExecutionModeId %main LocalSizeId %one %wide %one
        OpDecorate %wide SpecId 0
        %uint = OpTypeInt 32 0
        %one = OpConstant %uint 1
        %wide = OpSpecConstant %uint 1",
    );
    let shared = glsl(
        "layout(constant_id = 0) const uint count = 1;
        struct Pair { vec3 a; bool b; };
        shared Pair pairs[count];
        shared float one, unused[1000];
        void main() { pairs[0].a.x = one; }",
    );
    for (words, limit, needed) in [
        (glsl("layout(local_size_y_id = 0) in; void main() {}"), "WorkGroupSize", 100_000),
        (by_id, "WorkGroupSize", 100_000),
        (shared, "SharedMemorySize", 1_600_004),
    ] {
        let error = try_run(&Pipeline::parse(yaml).unwrap(), &words).unwrap_err().to_string();
        assert!(error.starts_with(&format!("the device's maxCompute{limit} is")), "{error}");
        assert!(error.ends_with(&format!("needs {needed}")), "{error}");
    }
}

#[test]
fn a_float_mode_needs_its_property() {
    let run_with = |mode: &str| {
        let modes =
            format!("OpExecutionMode %main LocalSize 1 1 1 OpExecutionMode %main {mode} 32");
        let preamble = format!(r#"OpCapability {mode} OpExtension "SPV_KHR_float_controls""#);
        try_run(&pipeline("Buffers: []"), &empty_shader_with(&preamble, &modes))
    };
    run_with("RoundingModeRTE").unwrap();
    match run_with("RoundingModeRTZ") {
        Ok(_) => assert!(!runs_on_lavapipe()),
        Err(error) => assert_eq!(
            error.to_string().lines().nth(1),
            Some("  execution mode RoundingModeRTZ needs shaderRoundingModeRTZFloat32")
        ),
    }
}

#[test]
fn the_validation_layer_stops_an_invalid_module() {
    let words = empty_shader("%stray = OpTypeBool");
    let error = try_run(&pipeline("Buffers: []"), &words).unwrap_err().to_string();
    assert!(error.starts_with("the validation layer objects"), "{error}");
}

#[test]
fn picks_a_device_by_number_or_name() {
    let name = devices().unwrap().remove(0).name;
    let run_on = |device: &str| {
        let options = Options { device: Some(device.to_owned()), ..Options::default() };
        run(&pipeline("Buffers: []"), &empty_shader(""), &options)
    };
    run_on("0").unwrap();
    run_on(&name[..5].to_uppercase()).unwrap();
    let error = run_on("99").unwrap_err().to_string();
    assert!(error.starts_with("no device matches '99'") && error.contains(&name), "{error}");
}

#[test]
fn threads_run_at_once() {
    let words = glsl("layout(binding = 0) buffer Out { uint x; }; void main() { x *= 3; }");
    let triple = |number: u32| {
        let pipeline = pipeline(&format!(
            "
Buffers: [{{ Name: Out, Format: UInt32, Data: [{number}] }}]
DescriptorSets:
  - Resources: [{{ Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {{ Binding: 0 }} }}]"
        ));
        let outcome = run(&pipeline, &words, &Options::default()).unwrap();
        assert_eq!(values(&outcome, "Out"), (number * 3).to_string());
    };
    std::thread::scope(|scope| {
        for first in [0, 10, 20, 30] {
            scope.spawn(move || (first..first + 4).for_each(triple));
        }
    });
}
