//! The execution modes for rounding and denormals. A device has each for some widths only.

use ash::vk::{self, PhysicalDeviceFloatControlsProperties as Properties};
use rspirv::spirv::ExecutionMode::{self, *};

use super::Requirement;

const WIDTHS: [u32; 3] = [16, 32, 64];

/// Whether the device has each mode, by [`WIDTHS`].
fn flags(of: &Properties) -> [(ExecutionMode, [vk::Bool32; 3]); 5] {
    [
        (
            DenormPreserve,
            [
                of.shader_denorm_preserve_float16,
                of.shader_denorm_preserve_float32,
                of.shader_denorm_preserve_float64,
            ],
        ),
        (
            DenormFlushToZero,
            [
                of.shader_denorm_flush_to_zero_float16,
                of.shader_denorm_flush_to_zero_float32,
                of.shader_denorm_flush_to_zero_float64,
            ],
        ),
        (
            SignedZeroInfNanPreserve,
            [
                of.shader_signed_zero_inf_nan_preserve_float16,
                of.shader_signed_zero_inf_nan_preserve_float32,
                of.shader_signed_zero_inf_nan_preserve_float64,
            ],
        ),
        (
            RoundingModeRTE,
            [
                of.shader_rounding_mode_rte_float16,
                of.shader_rounding_mode_rte_float32,
                of.shader_rounding_mode_rte_float64,
            ],
        ),
        (
            RoundingModeRTZ,
            [
                of.shader_rounding_mode_rtz_float16,
                of.shader_rounding_mode_rtz_float32,
                of.shader_rounding_mode_rtz_float64,
            ],
        ),
    ]
}

/// `None` for a mode that is not one of these.
pub fn needed(mode: ExecutionMode, operands: &[u32]) -> Option<Requirement> {
    let is_control = flags(&Properties::default()).iter().any(|&(known, _)| known == mode);
    operands.first().filter(|_| is_control).map(|&width| Requirement::FloatControl(mode, width))
}

pub fn offered(properties: &Properties) -> Vec<Requirement> {
    let of_mode = |(mode, flags): (_, [_; 3])| {
        let widths = WIDTHS.into_iter().zip(flags).filter(|&(_, flag)| flag == vk::TRUE);
        widths.map(move |(width, _)| Requirement::FloatControl(mode, width))
    };
    flags(properties).into_iter().flat_map(of_mode).collect()
}
