//! Reading attributes.

use shale_define::List;

use super::*;
use crate::{
    syntax::{Attribute, Form},
    text::suggestion,
};

/// Those that are carried out, and those that change nothing on Vulkan.
#[rustfmt::skip]
const KNOWN: &[&str] = &[
    "aliased_pointer", "allow_uav_condition", "binding", "branch", "builtin", "call",
    "combinedImageSampler", "constant_id", "counter_binding", "depth_unchanged",
    "early_and_late_tests", "earlydepthstencil", "fastopt", "flatten", "forcecase", "image_format",
    "index", "input_attachment_index", "location", "loop", "maybe_unused", "noinline", "numthreads",
    "offset", "post_depth_coverage", "push_constant", "RootSignature", "shader", "unroll",
    "WaveOpsIncludeHelperLanes", "WaveSize", "fallthrough", "nodiscard",
];

pub fn find<'a>(attributes: Attributes<'a>, name: &str) -> Option<&'a Attribute<'a>> {
    attributes.iter().find(|it| it.name.text.eq_ignore_ascii_case(name))
}

impl<'a> Emitter<'a> {
    pub(in crate::emit) fn check_attributes(&self, attributes: Attributes<'a>) -> Result {
        for &Attribute { space, name: Name { text, at }, .. } in attributes {
            if text.starts_with("ext_") {
                let message = format!("'{text}' is not supported: Shale has no inline SPIR-V yet");
                return Err(self.unit.error(at, message));
            } else if !text.starts_with("stencil_ref_")
                && !KNOWN.iter().any(|it| it.eq_ignore_ascii_case(text))
            {
                let hint = suggestion(text, KNOWN.iter().copied());
                if space == "vk" {
                    return Err(self
                        .unit
                        .error(at, format!("'vk::{text}' is not supported{hint}")));
                }
                self.unit.warn(at, format!("the attribute '{text}' is ignored{hint}"));
            }
        }
        Ok(())
    }

    /// The arguments of an attribute, if it is there.
    pub(in crate::emit) fn attribute_numbers(
        &mut self,
        attributes: Attributes<'a>,
        name: &str,
        counts: std::ops::RangeInclusive<usize>,
    ) -> Result<Option<List<u32>>> {
        let Some(attribute) = find(attributes, name) else { return Ok(None) };
        self.at = attribute.name.at;
        if !counts.contains(&attribute.arguments.len()) {
            fail!(self, "'{name}' cannot take {} arguments", attribute.arguments.len());
        }
        attribute.arguments.iter().map(|it| self.count(it)).collect::<Result<_>>().map(Some)
    }

    pub(in crate::emit) fn attribute_number(
        &mut self,
        attributes: Attributes<'a>,
        name: &str,
    ) -> Result<Option<u32>> {
        Ok(self.attribute_numbers(attributes, name, 1..=1)?.map(|numbers| numbers[0]))
    }

    pub(in crate::emit) fn attribute_text(
        &mut self,
        attributes: Attributes<'a>,
        name: &str,
    ) -> Result<Option<&'a str>> {
        let Some(attribute) = find(attributes, name) else { return Ok(None) };
        self.at = attribute.name.at;
        match attribute.arguments {
            [Expression { form: Form::Text(text), .. }] => Ok(Some(text)),
            _ => fail!(self, "'{name}' takes one string"),
        }
    }
}
