//! Choosing a device, and what is asked of it.

use pretty_assertions::assert_eq;
use shale_runner::{Options, devices, requirements, run};
use shale_testing::skip_without_recent_vulkan_tools;

use crate::{empty_shader, pipeline, try_run};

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
    ] {
        let words =
            empty_shader(&format!(r#"OpCapability {capability} OpExtension "SPV_{extension}""#));
        if let Err(error) = try_run(&pipeline("Buffers: []"), &words) {
            panic!("{capability}: {error}");
        }
    }
}

#[test]
fn names_what_is_missing() {
    let words = empty_shader("OpCapability Kernel OpCapability FragmentBarycentricKHR");
    let error = try_run(&pipeline("Buffers: []"), &words).unwrap_err().to_string();
    assert_eq!(
        error.lines().skip(1).collect::<Vec<_>>(),
        [
            "  capability Kernel has no known counterpart in Vulkan",
            "  capability FragmentBarycentricKHR needs fragmentShaderBarycentric",
        ]
    );
}

#[test]
fn names_the_limit_that_is_passed() {
    let pipeline =
        pipeline("Buffers: []\nDispatchParameters: { DispatchGroupCount: [1, 4000000000, 1] }");
    let error = try_run(&pipeline, &empty_shader("")).unwrap_err().to_string();
    assert!(error.contains("maxComputeWorkGroupCount"), "{error}");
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
