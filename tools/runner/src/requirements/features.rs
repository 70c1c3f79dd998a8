//! The device features that a shader can need, and the structure that holds each.

use std::ffi::CStr;

use ash::{ext, khr, vk};

use super::Requirement::{self, Extension, Version};

/// Newer than ash's headers. It took over the structure of NVIDIA's extension unchanged.
pub(super) const COMPUTE_DERIVATIVES: &CStr = c"VK_KHR_compute_shader_derivatives";

/// Newer than ash's headers too.
pub(crate) const RELAXED_INSTRUCTIONS: &CStr = c"VK_KHR_shader_relaxed_extended_instruction";

/// That extension's one feature, which any device with the extension has. Every structure with one
/// flag has the same shape, so another stands in for it.
pub(crate) fn relaxed_instructions() -> impl vk::ExtendsDeviceCreateInfo {
    vk::PhysicalDeviceShaderExpectAssumeFeaturesKHR {
        s_type: vk::StructureType::from_raw(1_000_558_000),
        shader_expect_assume: vk::TRUE,
        ..Default::default()
    }
}

macro_rules! features {
    (
        core { $($core:ident = $core_flag:ident,)* }
        $($group:ident: $structure:ident in $source:expr => { $($name:ident = $flag:ident,)* })*
    ) => {
        /// A device feature, spelt as in the Vulkan specification.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $($core,)*
            $($($name,)*)*
        }

        impl Feature {
            /// The version or extension that has the feature's structure.
            pub fn source(self) -> Requirement {
                match self {
                    $(Self::$core)|* => Version(0),
                    $($(Self::$name)|* => $source,)*
                }
            }
        }

        /// A flag for every feature, in the form that Vulkan reads and writes.
        #[derive(Clone, Default)]
        pub(crate) struct FeatureSet {
            pub core: vk::PhysicalDeviceFeatures,
            $($group: vk::$structure<'static>,)*
        }

        impl FeatureSet {
            pub fn flag(&mut self, feature: Feature) -> &mut vk::Bool32 {
                match feature {
                    $(Feature::$core => &mut self.core.$core_flag,)*
                    $($(Feature::$name => &mut self.$group.$flag,)*)*
                }
            }

            /// Links the structures whose source is there, behind a copy of `core`.
            pub fn chain(&mut self, has: impl Fn(Requirement) -> bool) -> vk::PhysicalDeviceFeatures2<'_> {
                let mut chain = vk::PhysicalDeviceFeatures2::default().features(self.core);
                $(if has($source) {
                    self.$group.p_next = std::ptr::null_mut();
                    chain = chain.push_next(&mut self.$group);
                })*
                chain
            }
        }
    };
}

features! {
    core {
        robustBufferAccess = robust_buffer_access,
        imageCubeArray = image_cube_array,
        geometryShader = geometry_shader,
        tessellationShader = tessellation_shader,
        sampleRateShading = sample_rate_shading,
        vertexPipelineStoresAndAtomics = vertex_pipeline_stores_and_atomics,
        fragmentStoresAndAtomics = fragment_stores_and_atomics,
        multiViewport = multi_viewport,
        shaderTessellationAndGeometryPointSize = shader_tessellation_and_geometry_point_size,
        shaderImageGatherExtended = shader_image_gather_extended,
        shaderStorageImageMultisample = shader_storage_image_multisample,
        shaderStorageImageReadWithoutFormat = shader_storage_image_read_without_format,
        shaderStorageImageWriteWithoutFormat = shader_storage_image_write_without_format,
        shaderUniformBufferArrayDynamicIndexing = shader_uniform_buffer_array_dynamic_indexing,
        shaderSampledImageArrayDynamicIndexing = shader_sampled_image_array_dynamic_indexing,
        shaderStorageBufferArrayDynamicIndexing = shader_storage_buffer_array_dynamic_indexing,
        shaderStorageImageArrayDynamicIndexing = shader_storage_image_array_dynamic_indexing,
        shaderClipDistance = shader_clip_distance,
        shaderCullDistance = shader_cull_distance,
        shaderFloat64 = shader_float64,
        shaderInt64 = shader_int64,
        shaderInt16 = shader_int16,
        shaderResourceResidency = shader_resource_residency,
        shaderResourceMinLod = shader_resource_min_lod,
    }
    vulkan_1_1: PhysicalDeviceVulkan11Features in Version(2) => {
        storageBuffer16BitAccess = storage_buffer16_bit_access,
        uniformAndStorageBuffer16BitAccess = uniform_and_storage_buffer16_bit_access,
        storagePushConstant16 = storage_push_constant16,
        storageInputOutput16 = storage_input_output16,
        multiview = multiview,
        variablePointersStorageBuffer = variable_pointers_storage_buffer,
        variablePointers = variable_pointers,
        shaderDrawParameters = shader_draw_parameters,
    }
    vulkan_1_2: PhysicalDeviceVulkan12Features in Version(2) => {
        samplerMirrorClampToEdge = sampler_mirror_clamp_to_edge,
        storageBuffer8BitAccess = storage_buffer8_bit_access,
        uniformAndStorageBuffer8BitAccess = uniform_and_storage_buffer8_bit_access,
        storagePushConstant8 = storage_push_constant8,
        shaderBufferInt64Atomics = shader_buffer_int64_atomics,
        shaderSharedInt64Atomics = shader_shared_int64_atomics,
        shaderFloat16 = shader_float16,
        shaderInt8 = shader_int8,
        shaderInputAttachmentArrayDynamicIndexing = shader_input_attachment_array_dynamic_indexing,
        shaderUniformTexelBufferArrayDynamicIndexing = shader_uniform_texel_buffer_array_dynamic_indexing,
        shaderStorageTexelBufferArrayDynamicIndexing = shader_storage_texel_buffer_array_dynamic_indexing,
        shaderUniformBufferArrayNonUniformIndexing = shader_uniform_buffer_array_non_uniform_indexing,
        shaderSampledImageArrayNonUniformIndexing = shader_sampled_image_array_non_uniform_indexing,
        shaderStorageBufferArrayNonUniformIndexing = shader_storage_buffer_array_non_uniform_indexing,
        shaderStorageImageArrayNonUniformIndexing = shader_storage_image_array_non_uniform_indexing,
        shaderInputAttachmentArrayNonUniformIndexing = shader_input_attachment_array_non_uniform_indexing,
        shaderUniformTexelBufferArrayNonUniformIndexing = shader_uniform_texel_buffer_array_non_uniform_indexing,
        shaderStorageTexelBufferArrayNonUniformIndexing = shader_storage_texel_buffer_array_non_uniform_indexing,
        runtimeDescriptorArray = runtime_descriptor_array,
        scalarBlockLayout = scalar_block_layout,
        uniformBufferStandardLayout = uniform_buffer_standard_layout,
        shaderSubgroupExtendedTypes = shader_subgroup_extended_types,
        bufferDeviceAddress = buffer_device_address,
        vulkanMemoryModel = vulkan_memory_model,
        vulkanMemoryModelDeviceScope = vulkan_memory_model_device_scope,
        shaderOutputViewportIndex = shader_output_viewport_index,
        shaderOutputLayer = shader_output_layer,
        subgroupBroadcastDynamicId = subgroup_broadcast_dynamic_id,
    }
    vulkan_1_3: PhysicalDeviceVulkan13Features in Version(3) => {
        robustImageAccess = robust_image_access,
        shaderDemoteToHelperInvocation = shader_demote_to_helper_invocation,
        shaderZeroInitializeWorkgroupMemory = shader_zero_initialize_workgroup_memory,
        shaderIntegerDotProduct = shader_integer_dot_product,
        maintenance4 = maintenance4,
    }
    robustness: PhysicalDeviceRobustness2FeaturesEXT in Extension(ext::robustness2::NAME) => {
        robustBufferAccess2 = robust_buffer_access2,
        robustImageAccess2 = robust_image_access2,
    }
    image_int64: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT
    in Extension(ext::shader_image_atomic_int64::NAME) => {
        shaderImageInt64Atomics = shader_image_int64_atomics,
    }
    atomic_float: PhysicalDeviceShaderAtomicFloatFeaturesEXT
    in Extension(ext::shader_atomic_float::NAME) => {
        shaderBufferFloat32Atomics = shader_buffer_float32_atomics,
        shaderSharedFloat32Atomics = shader_shared_float32_atomics,
        shaderImageFloat32Atomics = shader_image_float32_atomics,
        shaderBufferFloat64Atomics = shader_buffer_float64_atomics,
        shaderSharedFloat64Atomics = shader_shared_float64_atomics,
        shaderBufferFloat32AtomicAdd = shader_buffer_float32_atomic_add,
        shaderSharedFloat32AtomicAdd = shader_shared_float32_atomic_add,
        shaderImageFloat32AtomicAdd = shader_image_float32_atomic_add,
        shaderBufferFloat64AtomicAdd = shader_buffer_float64_atomic_add,
        shaderSharedFloat64AtomicAdd = shader_shared_float64_atomic_add,
    }
    atomic_float_2: PhysicalDeviceShaderAtomicFloat2FeaturesEXT
    in Extension(ext::shader_atomic_float2::NAME) => {
        shaderBufferFloat16AtomicAdd = shader_buffer_float16_atomic_add,
        shaderSharedFloat16AtomicAdd = shader_shared_float16_atomic_add,
        shaderBufferFloat16AtomicMinMax = shader_buffer_float16_atomic_min_max,
        shaderSharedFloat16AtomicMinMax = shader_shared_float16_atomic_min_max,
        shaderBufferFloat32AtomicMinMax = shader_buffer_float32_atomic_min_max,
        shaderSharedFloat32AtomicMinMax = shader_shared_float32_atomic_min_max,
        shaderImageFloat32AtomicMinMax = shader_image_float32_atomic_min_max,
        shaderBufferFloat64AtomicMinMax = shader_buffer_float64_atomic_min_max,
        shaderSharedFloat64AtomicMinMax = shader_shared_float64_atomic_min_max,
    }
    workgroup_layout: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR
    in Extension(khr::workgroup_memory_explicit_layout::NAME) => {
        workgroupMemoryExplicitLayout = workgroup_memory_explicit_layout,
        workgroupMemoryExplicitLayoutScalarBlockLayout = workgroup_memory_explicit_layout_scalar_block_layout,
        workgroupMemoryExplicitLayout8BitAccess = workgroup_memory_explicit_layout8_bit_access,
        workgroupMemoryExplicitLayout16BitAccess = workgroup_memory_explicit_layout16_bit_access,
    }
    derivatives: PhysicalDeviceComputeShaderDerivativesFeaturesNV
    in Extension(COMPUTE_DERIVATIVES) => {
        computeDerivativeGroupQuads = compute_derivative_group_quads,
        computeDerivativeGroupLinear = compute_derivative_group_linear,
    }
    reconvergence: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
    in Extension(khr::shader_maximal_reconvergence::NAME) => {
        shaderMaximalReconvergence = shader_maximal_reconvergence,
    }
    uniform_flow: PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR
    in Extension(khr::shader_subgroup_uniform_control_flow::NAME) => {
        shaderSubgroupUniformControlFlow = shader_subgroup_uniform_control_flow,
    }
    quad_control: PhysicalDeviceShaderQuadControlFeaturesKHR
    in Extension(khr::shader_quad_control::NAME) => {
        shaderQuadControl = shader_quad_control,
    }
    rotate: PhysicalDeviceShaderSubgroupRotateFeaturesKHR
    in Extension(khr::shader_subgroup_rotate::NAME) => {
        shaderSubgroupRotate = shader_subgroup_rotate,
        shaderSubgroupRotateClustered = shader_subgroup_rotate_clustered,
    }
    expect_assume: PhysicalDeviceShaderExpectAssumeFeaturesKHR
    in Extension(khr::shader_expect_assume::NAME) => {
        shaderExpectAssume = shader_expect_assume,
    }
    float_controls: PhysicalDeviceShaderFloatControls2FeaturesKHR
    in Extension(khr::shader_float_controls2::NAME) => {
        shaderFloatControls2 = shader_float_controls2,
    }
    clock: PhysicalDeviceShaderClockFeaturesKHR in Extension(khr::shader_clock::NAME) => {
        shaderSubgroupClock = shader_subgroup_clock,
        shaderDeviceClock = shader_device_clock,
    }
    matrix: PhysicalDeviceCooperativeMatrixFeaturesKHR in Extension(khr::cooperative_matrix::NAME) => {
        cooperativeMatrix = cooperative_matrix,
    }
    ray_query: PhysicalDeviceRayQueryFeaturesKHR in Extension(khr::ray_query::NAME) => {
        rayQuery = ray_query,
    }
    ray_tracing: PhysicalDeviceRayTracingPipelineFeaturesKHR
    in Extension(khr::ray_tracing_pipeline::NAME) => {
        rayTracingPipeline = ray_tracing_pipeline,
    }
    mesh: PhysicalDeviceMeshShaderFeaturesEXT in Extension(ext::mesh_shader::NAME) => {
        meshShader = mesh_shader,
    }
    interlock: PhysicalDeviceFragmentShaderInterlockFeaturesEXT
    in Extension(ext::fragment_shader_interlock::NAME) => {
        fragmentShaderSampleInterlock = fragment_shader_sample_interlock,
        fragmentShaderPixelInterlock = fragment_shader_pixel_interlock,
    }
    barycentric: PhysicalDeviceFragmentShaderBarycentricFeaturesKHR
    in Extension(khr::fragment_shader_barycentric::NAME) => {
        fragmentShaderBarycentric = fragment_shader_barycentric,
    }
}
