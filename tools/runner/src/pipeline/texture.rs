//! How the bytes of a buffer make up a texture.

use ash::vk::{Extent3D, ImageViewType as View};
use serde::Deserialize;

use super::{Buffer, Format, Problem};

const CUBE_FACES: u32 = 6;

/// A buffer's `OutputProps`. The bytes hold every mip level of one slice, then of the next.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct Dimensions {
    pub width: u32,
    pub height: u32,
    pub depth: u32,
    pub mip_levels: u32,
    pub array_slices: u32,
}

impl Default for Dimensions {
    fn default() -> Self {
        Self { width: 0, height: 0, depth: 0, mip_levels: 1, array_slices: 1 }
    }
}

impl Dimensions {
    pub fn extent(&self, level: u32) -> Extent3D {
        let [width, height, depth] =
            [self.width, self.height, self.depth].map(|side| (side >> level).max(1));
        Extent3D { width, height, depth }
    }

    /// The texels in one mip level of one slice.
    pub fn texels(&self, level: u32) -> u128 {
        let Extent3D { width, height, depth } = self.extent(level);
        [width, height, depth].map(u128::from).iter().product()
    }

    /// The first rule for a texture of this shape that is broken.
    fn broken_rule(&self, view: View) -> Option<&'static str> {
        let Self { width, height, depth, mip_levels, array_slices } = *self;
        let is = |views: &[View]| views.contains(&view);
        let is_cube = is(&[View::CUBE, View::CUBE_ARRAY]);
        let full_chain = width.max(height).max(depth).max(1).ilog2() + 1;
        let broken = [
            (width.min(height).min(depth) == 0, "a Width, a Height and a Depth"),
            (is(&[View::TYPE_1D, View::TYPE_1D_ARRAY]) && height != 1, "Height 1"),
            (view != View::TYPE_3D && depth != 1, "Depth 1"),
            (is_cube && width != height, "equal Width and Height"),
            (!(1..=full_chain).contains(&mip_levels), "MipLevels from 1 to a full chain"),
            (
                is(&[View::TYPE_1D, View::TYPE_2D, View::TYPE_3D]) && array_slices != 1,
                "ArraySlices 1",
            ),
            (view == View::CUBE && array_slices != CUBE_FACES, "ArraySlices 6"),
            (is_cube && array_slices % CUBE_FACES != 0, "6 ArraySlices for each cube"),
        ];
        broken.into_iter().find_map(|(broken, rule)| broken.then_some(rule))
    }
}

/// Checks that the buffer is exactly one texture of this shape.
pub(super) fn check(buffer: &Buffer, view: View) -> Result<(), Problem> {
    let (name, dimensions) = (buffer.name.clone(), buffer.dimensions);
    if let Some(needs) = dimensions.broken_rule(view) {
        return Err(Problem::BadDimensions { name, needs });
    }
    // Vulkan leaves the copy of any other depth undefined.
    let is_depth = |bits| (0.0..=1.0).contains(&buffer.format.float(bits));
    if buffer.format == Format::Depth32 && !buffer.values().all(is_depth) {
        return Err(Problem::DepthRange(name));
    }
    let chain: u128 = (0..dimensions.mip_levels).map(|level| dimensions.texels(level)).sum();
    let expected = chain * u128::from(dimensions.array_slices) * buffer.texel_size() as u128;
    match buffer.size() {
        found if found as u128 == expected => Ok(()),
        found => Err(Problem::TextureSize { name, expected, found }),
    }
}
