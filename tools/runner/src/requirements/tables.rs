//! The tables of the Vulkan specification's appendix on SPIR-V. Each row lists alternatives.

use std::ffi::CStr;

use ash::vk::SubgroupFeatureFlags as Subgroup;
use ash::{ext, google, khr, nv};
use rspirv::spirv::Capability;

use super::Feature::{self, *};
use super::Requirement::{self, Extension, SubgroupOperations, Version};
use super::features::{COMPUTE_DERIVATIVES, RELAXED_INSTRUCTIONS};

/// Enabled wherever the device has them, since no capability announces their use.
/// The robustness features make an access out of bounds as harmless as it is in Direct3D.
pub(crate) const UNANNOUNCED: &[Feature] = &[
    robustBufferAccess,
    robustBufferAccess2,
    robustImageAccess,
    robustImageAccess2,
    scalarBlockLayout,
    uniformBufferStandardLayout,
    workgroupMemoryExplicitLayout,
    workgroupMemoryExplicitLayoutScalarBlockLayout,
    maintenance4,
    vertexPipelineStoresAndAtomics,
    fragmentStoresAndAtomics,
    shaderZeroInitializeWorkgroupMemory,
    shaderSubgroupExtendedTypes,
    subgroupBroadcastDynamicId,
    shaderBufferFloat32Atomics,
    shaderSharedFloat32Atomics,
    shaderImageFloat32Atomics,
    shaderBufferFloat64Atomics,
    shaderSharedFloat64Atomics,
    // Compilers index arrays of descriptors without declaring these capabilities.
    shaderUniformBufferArrayDynamicIndexing,
    shaderSampledImageArrayDynamicIndexing,
    shaderStorageBufferArrayDynamicIndexing,
    shaderStorageImageArrayDynamicIndexing,
    shaderUniformTexelBufferArrayDynamicIndexing,
    shaderStorageTexelBufferArrayDynamicIndexing,
];

impl From<Feature> for Requirement {
    fn from(feature: Feature) -> Self {
        Self::Feature(feature)
    }
}

macro_rules! table {
    ($key:expr; $($pattern:pat => $($way:expr),+;)*) => {
        match $key {
            $($pattern => Some(vec![$($way.into()),+]),)*
            _ => None,
        }
    };
}

pub(super) fn spirv_version(major: u8, minor: u8) -> Option<Vec<Requirement>> {
    table! { (major, minor);
        (1, 0) => Version(0);
        (1, 1..=3) => Version(1);
        (1, 4) => Version(2), Extension(khr::spirv_1_4::NAME);
        (1, 5) => Version(2);
        (1, 6) => Version(3);
    }
}

pub(super) fn capability(capability: Capability) -> Option<Vec<Requirement>> {
    use Capability::*;
    table! { capability;
        Matrix | Shader | InputAttachment | Sampled1D | Image1D | SampledBuffer | ImageBuffer
            | ImageQuery | DerivativeControl | StorageImageExtendedFormats => Version(0);
        DeviceGroup => Version(1);

        Float16 => shaderFloat16;
        Float64 => shaderFloat64;
        Int8 => shaderInt8;
        Int16 => shaderInt16;
        Int64 => shaderInt64;
        DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE
            | RoundingModeRTZ => Version(2), Extension(khr::shader_float_controls::NAME);
        FloatControls2 => shaderFloatControls2;
        DotProduct | DotProductInputAll | DotProductInput4x8Bit
            | DotProductInput4x8BitPacked => shaderIntegerDotProduct;
        CooperativeMatrixKHR => cooperativeMatrix;
        ExpectAssumeKHR => shaderExpectAssume;
        ShaderClockKHR => shaderSubgroupClock, shaderDeviceClock;

        StorageBuffer8BitAccess => storageBuffer8BitAccess;
        UniformAndStorageBuffer8BitAccess => uniformAndStorageBuffer8BitAccess;
        StoragePushConstant8 => storagePushConstant8;
        StorageBuffer16BitAccess => storageBuffer16BitAccess;
        UniformAndStorageBuffer16BitAccess => uniformAndStorageBuffer16BitAccess;
        StoragePushConstant16 => storagePushConstant16;
        StorageInputOutput16 => storageInputOutput16;
        WorkgroupMemoryExplicitLayoutKHR => workgroupMemoryExplicitLayout;
        WorkgroupMemoryExplicitLayout8BitAccessKHR => workgroupMemoryExplicitLayout8BitAccess;
        WorkgroupMemoryExplicitLayout16BitAccessKHR => workgroupMemoryExplicitLayout16BitAccess;
        VariablePointersStorageBuffer => variablePointersStorageBuffer;
        VariablePointers => variablePointers;
        PhysicalStorageBufferAddresses => bufferDeviceAddress;
        VulkanMemoryModel => vulkanMemoryModel;
        VulkanMemoryModelDeviceScope => vulkanMemoryModelDeviceScope;

        Int64Atomics => shaderBufferInt64Atomics, shaderSharedInt64Atomics, shaderImageInt64Atomics;
        AtomicFloat16AddEXT => shaderBufferFloat16AtomicAdd, shaderSharedFloat16AtomicAdd;
        AtomicFloat32AddEXT => shaderBufferFloat32AtomicAdd, shaderSharedFloat32AtomicAdd,
            shaderImageFloat32AtomicAdd;
        AtomicFloat64AddEXT => shaderBufferFloat64AtomicAdd, shaderSharedFloat64AtomicAdd;
        AtomicFloat16MinMaxEXT => shaderBufferFloat16AtomicMinMax, shaderSharedFloat16AtomicMinMax;
        AtomicFloat32MinMaxEXT => shaderBufferFloat32AtomicMinMax, shaderSharedFloat32AtomicMinMax,
            shaderImageFloat32AtomicMinMax;
        AtomicFloat64MinMaxEXT => shaderBufferFloat64AtomicMinMax, shaderSharedFloat64AtomicMinMax;

        ImageCubeArray | SampledCubeArray => imageCubeArray;
        ImageGatherExtended => shaderImageGatherExtended;
        StorageImageMultisample | ImageMSArray => shaderStorageImageMultisample;
        StorageImageReadWithoutFormat => shaderStorageImageReadWithoutFormat, Version(3);
        StorageImageWriteWithoutFormat => shaderStorageImageWriteWithoutFormat, Version(3);
        Int64ImageEXT => shaderImageInt64Atomics;
        SparseResidency => shaderResourceResidency;
        MinLod => shaderResourceMinLod;
        ComputeDerivativeGroupQuadsKHR => computeDerivativeGroupQuads;
        ComputeDerivativeGroupLinearKHR => computeDerivativeGroupLinear;

        ShaderNonUniform => Version(2), Extension(ext::descriptor_indexing::NAME);
        RuntimeDescriptorArray => runtimeDescriptorArray;
        UniformBufferArrayDynamicIndexing => shaderUniformBufferArrayDynamicIndexing;
        SampledImageArrayDynamicIndexing => shaderSampledImageArrayDynamicIndexing;
        StorageBufferArrayDynamicIndexing => shaderStorageBufferArrayDynamicIndexing;
        StorageImageArrayDynamicIndexing => shaderStorageImageArrayDynamicIndexing;
        InputAttachmentArrayDynamicIndexing => shaderInputAttachmentArrayDynamicIndexing;
        UniformTexelBufferArrayDynamicIndexing => shaderUniformTexelBufferArrayDynamicIndexing;
        StorageTexelBufferArrayDynamicIndexing => shaderStorageTexelBufferArrayDynamicIndexing;
        UniformBufferArrayNonUniformIndexing => shaderUniformBufferArrayNonUniformIndexing;
        SampledImageArrayNonUniformIndexing => shaderSampledImageArrayNonUniformIndexing;
        StorageBufferArrayNonUniformIndexing => shaderStorageBufferArrayNonUniformIndexing;
        StorageImageArrayNonUniformIndexing => shaderStorageImageArrayNonUniformIndexing;
        InputAttachmentArrayNonUniformIndexing => shaderInputAttachmentArrayNonUniformIndexing;
        UniformTexelBufferArrayNonUniformIndexing => shaderUniformTexelBufferArrayNonUniformIndexing;
        StorageTexelBufferArrayNonUniformIndexing => shaderStorageTexelBufferArrayNonUniformIndexing;

        GroupNonUniform => SubgroupOperations(Subgroup::BASIC);
        GroupNonUniformVote => SubgroupOperations(Subgroup::VOTE);
        GroupNonUniformArithmetic => SubgroupOperations(Subgroup::ARITHMETIC);
        GroupNonUniformBallot => SubgroupOperations(Subgroup::BALLOT);
        GroupNonUniformShuffle => SubgroupOperations(Subgroup::SHUFFLE);
        GroupNonUniformShuffleRelative => SubgroupOperations(Subgroup::SHUFFLE_RELATIVE);
        GroupNonUniformClustered => SubgroupOperations(Subgroup::CLUSTERED);
        GroupNonUniformQuad => SubgroupOperations(Subgroup::QUAD);
        GroupNonUniformPartitionedEXT => SubgroupOperations(Subgroup::PARTITIONED_NV);
        GroupNonUniformRotateKHR => shaderSubgroupRotate, shaderSubgroupRotateClustered;
        QuadControlKHR => shaderQuadControl;
        SubgroupBallotKHR => Extension(ext::shader_subgroup_ballot::NAME);
        SubgroupVoteKHR => Extension(ext::shader_subgroup_vote::NAME);

        Geometry => geometryShader;
        Tessellation => tessellationShader;
        TessellationPointSize | GeometryPointSize => shaderTessellationAndGeometryPointSize;
        ClipDistance => shaderClipDistance;
        CullDistance => shaderCullDistance;
        SampleRateShading | InterpolationFunction => sampleRateShading;
        MultiViewport => multiViewport;
        MultiView => multiview;
        DrawParameters => shaderDrawParameters;
        ShaderViewportIndex => shaderOutputViewportIndex;
        ShaderLayer => shaderOutputLayer;
        ShaderViewportIndexLayerEXT => Extension(ext::shader_viewport_index_layer::NAME);
        StencilExportEXT => Extension(ext::shader_stencil_export::NAME);
        DemoteToHelperInvocation => shaderDemoteToHelperInvocation;
        FragmentBarycentricKHR => fragmentShaderBarycentric;
        FragmentShaderSampleInterlockEXT => fragmentShaderSampleInterlock;
        FragmentShaderPixelInterlockEXT => fragmentShaderPixelInterlock;
        SampleMaskPostDepthCoverage => Extension(ext::post_depth_coverage::NAME);
        MeshShadingEXT => meshShader;
        RayQueryKHR => rayQuery;
        RayTracingKHR => rayTracingPipeline;
    }
}

pub(super) fn extension(name: &str) -> Option<Vec<Requirement>> {
    table! { name.strip_prefix("SPV_")?;
        "KHR_16bit_storage" => Version(1), Extension(khr::_16bit_storage::NAME);
        "KHR_device_group" => Version(1), Extension(khr::device_group::NAME);
        "KHR_multiview" => Version(1), Extension(khr::multiview::NAME);
        "KHR_shader_draw_parameters" => Version(1), Extension(khr::shader_draw_parameters::NAME);
        "KHR_storage_buffer_storage_class"
            => Version(1), Extension(khr::storage_buffer_storage_class::NAME);
        "KHR_variable_pointers" => Version(1), Extension(khr::variable_pointers::NAME);

        "EXT_descriptor_indexing" => Version(2), Extension(ext::descriptor_indexing::NAME);
        "EXT_shader_viewport_index_layer"
            => Version(2), Extension(ext::shader_viewport_index_layer::NAME);
        "KHR_8bit_storage" => Version(2), Extension(khr::_8bit_storage::NAME);
        "KHR_float_controls" => Version(2), Extension(khr::shader_float_controls::NAME);
        "KHR_physical_storage_buffer" => Version(2), Extension(khr::buffer_device_address::NAME);
        "EXT_physical_storage_buffer" => Version(2), Extension(ext::buffer_device_address::NAME);
        "KHR_vulkan_memory_model" => Version(2), Extension(khr::vulkan_memory_model::NAME);

        "EXT_demote_to_helper_invocation"
            => Version(3), Extension(ext::shader_demote_to_helper_invocation::NAME);
        "KHR_integer_dot_product" => Version(3), Extension(khr::shader_integer_dot_product::NAME);
        "KHR_non_semantic_info" => Version(3), Extension(khr::shader_non_semantic_info::NAME);
        "KHR_terminate_invocation" => Version(3), Extension(khr::shader_terminate_invocation::NAME);

        // No capability goes with these two, so they ask for their features themselves.
        "KHR_maximal_reconvergence" => shaderMaximalReconvergence;
        "KHR_subgroup_uniform_control_flow" => shaderSubgroupUniformControlFlow;

        "EXT_fragment_shader_interlock" => Extension(ext::fragment_shader_interlock::NAME);
        "EXT_mesh_shader" => Extension(ext::mesh_shader::NAME);
        "EXT_shader_atomic_float_add" => Extension(ext::shader_atomic_float::NAME);
        "EXT_shader_atomic_float_min_max" | "EXT_shader_atomic_float16_add"
            => Extension(ext::shader_atomic_float2::NAME);
        "EXT_shader_image_int64" => Extension(ext::shader_image_atomic_int64::NAME);
        "EXT_shader_stencil_export" => Extension(ext::shader_stencil_export::NAME);
        "GOOGLE_decorate_string" => Extension(google::decorate_string::NAME);
        "GOOGLE_hlsl_functionality1" => Extension(google::hlsl_functionality1::NAME);
        "GOOGLE_user_type" => Extension(google::user_type::NAME);
        "KHR_compute_shader_derivatives" => Extension(COMPUTE_DERIVATIVES);
        "KHR_cooperative_matrix" => Extension(khr::cooperative_matrix::NAME);
        "KHR_expect_assume" => Extension(khr::shader_expect_assume::NAME);
        "KHR_float_controls2" => Extension(khr::shader_float_controls2::NAME);
        "KHR_fragment_shader_barycentric" => Extension(khr::fragment_shader_barycentric::NAME);
        "KHR_post_depth_coverage" => Extension(ext::post_depth_coverage::NAME);
        "KHR_quad_control" => Extension(khr::shader_quad_control::NAME);
        "KHR_ray_query" => Extension(khr::ray_query::NAME);
        "KHR_ray_tracing" => Extension(khr::ray_tracing_pipeline::NAME);
        "KHR_relaxed_extended_instruction" => Extension(RELAXED_INSTRUCTIONS);
        "KHR_shader_ballot" => Extension(ext::shader_subgroup_ballot::NAME);
        "KHR_shader_clock" => Extension(khr::shader_clock::NAME);
        "KHR_subgroup_rotate" => Extension(khr::shader_subgroup_rotate::NAME);
        "KHR_subgroup_vote" => Extension(ext::shader_subgroup_vote::NAME);
        "KHR_workgroup_memory_explicit_layout"
            => Extension(khr::workgroup_memory_explicit_layout::NAME);
        "NV_compute_shader_derivatives"
            => Extension(nv::compute_shader_derivatives::NAME), Extension(COMPUTE_DERIVATIVES);
        "NV_shader_subgroup_partitioned" => Extension(nv::shader_subgroup_partitioned::NAME);
    }
}

/// What Vulkan demands be enabled together with a feature or an extension.
pub(crate) fn companion(of: Requirement) -> Option<Requirement> {
    const FEATURES: &[(Feature, Feature)] = &[
        (variablePointers, variablePointersStorageBuffer),
        (uniformAndStorageBuffer8BitAccess, storageBuffer8BitAccess),
        (uniformAndStorageBuffer16BitAccess, storageBuffer16BitAccess),
        (shaderQuadControl, shaderMaximalReconvergence),
    ];
    const EXTENSIONS: &[(&CStr, &CStr)] = &[
        (ext::shader_atomic_float2::NAME, ext::shader_atomic_float::NAME),
        (khr::shader_quad_control::NAME, khr::shader_maximal_reconvergence::NAME),
        (khr::ray_query::NAME, khr::acceleration_structure::NAME),
        (khr::ray_tracing_pipeline::NAME, khr::acceleration_structure::NAME),
        (khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME),
    ];
    match of {
        Requirement::Feature(feature) => {
            FEATURES.iter().find(|row| row.0 == feature).map(|row| row.1.into())
        }
        Extension(name) => EXTENSIONS.iter().find(|row| row.0 == name).map(|row| Extension(row.1)),
        _ => None,
    }
}
