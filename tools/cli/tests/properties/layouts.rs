//! Whatever form a buffer is declared in, each scalar must be read and written at its offset.
//!
//! The offsets come from the layout module, whose own tests pin them to the rules.

use proptest::prelude::*;
use shale::{
    Toolchain,
    compile::Settings,
    define::{Module, Session},
    hlsl::{
        Packing, Resource, StructuredBuffer,
        layout::{Layout, Layouts, Memory},
    },
    spv::Target,
};

use crate::{compiled, config, run};

fn data_type() -> impl Strategy<Value = String> {
    let scalar = || prop::sample::select(&["f32", "i32", "si32", "f16", "i16", "f64", "i64"][..]);
    let leaf = prop_oneof![
        scalar().prop_map(str::to_owned),
        (2..=4, scalar()).prop_map(|(lanes, it)| format!("vector<{lanes}x{it}>")),
        (1..=4, 1..=4, scalar(), any::<bool>()).prop_map(|(rows, columns, it, by_rows)| format!(
            "!hlsl.matrix<{rows} x {columns} x {it}{}>",
            if by_rows { " row_major" } else { "" }
        )),
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            (1..=3, inner.clone()).prop_map(|(length, it)| format!("!hlsl.array<{length} x {it}>")),
            prop::collection::vec(inner, 1..=3).prop_map(structure),
        ]
    })
}

fn structure(members: Vec<String>) -> String {
    format!(
        "!hlsl.struct<S({})>",
        Vec::from_iter(members.iter().enumerate().map(|(index, it)| format!("m{index} : {it}")))
            .join(", ")
    )
}

/// Copies a cbuffer to element 1 of a buffer, and element 2 to element 0, through a dynamic index.
fn shader(ty: &str) -> String {
    format!(
        "!T = {ty}
         !Buffer = !hlsl.structured_buffer<!T, rw>
         hlsl.resource @Buffer : !Buffer
         hlsl.resource @Constants : !hlsl.cbuffer<!T>
         hlsl.entry_point compute @main threads(1, 1, 1)
         func.func @main() {{
           %zero = hlsl.system_value group_index
           %one = arith.constant 1 : i32
           %two = arith.constant 2 : i32
           %buffer = hlsl.handle @Buffer : !Buffer
           %constants = hlsl.handle @Constants : !hlsl.cbuffer<!T>
           %contents = hlsl.contents %constants : !hlsl.cbuffer<!T>
           %uniform = hlsl.load %contents : !hlsl.ptr<!T>
           %second = hlsl.element %buffer[%one] : !Buffer
           hlsl.store %uniform to %second : !hlsl.ptr<!T>
           %index = arith.addi %zero, %two : i32
           %third = hlsl.element %buffer[%index] : !Buffer
           %stored = hlsl.load %third : !hlsl.ptr<!T>
           %first = hlsl.element %buffer[%zero] : !Buffer
           hlsl.store %stored to %first : !hlsl.ptr<!T>
           return
         }}"
    )
}

/// The offset of each 16 bits of each scalar, in the order of declaration.
fn halves(layout: &Layout, at: u32) -> Vec<usize> {
    match layout.part(0) {
        Some(_) => {
            layout.each_part().flat_map(|(offset, part)| halves(part, at + offset)).collect()
        }
        None => (at..at + layout.size).step_by(2).map(|byte| byte as usize / 2).collect(),
    }
}

/// Distinct bits that are an ordinary number as any part of any float.
fn pattern(first: u16, halves: usize) -> Vec<u16> {
    (first..).take(halves.next_multiple_of(2)).collect()
}

fn words(halves: &[u16]) -> Vec<u32> {
    halves.chunks(2).map(|pair| u32::from(pair[0]) | u32::from(pair[1]) << 16).collect()
}

fn check(ty: &str, packing: Packing, is_asked: bool, target: Target) {
    let mlir = match is_asked {
        true => shader(ty),
        false => {
            shader(ty).replacen(
                "hlsl.resource",
                &format!("module attributes {{hlsl.packing = \"{packing}\"}} {{ hlsl.resource"),
                1,
            ) + "}"
        }
    };
    let module = compiled(
        &mlir,
        &Settings {
            packing: is_asked.then_some(packing),
            target: Some(target),
            ..Settings::default()
        },
    );
    // A packing that the module only records must need no feature of the device.
    if !(is_asked && matches!(packing, Packing::Direct3D | Packing::Scalar)
        || packing == Packing::Relaxed && target == Target::Vulkan1_0)
    {
        assert_eq!(shale_testing::validate_without_features(&module, target.word()), Ok(()));
    }

    let session = Session::new(&Toolchain::default().dialects);
    let parsed = Module::parse(session.context(), mlir.as_bytes(), "generated.mlir").unwrap();
    let buffer: Resource = parsed.body().first().and_then(|op| op.cast()).unwrap();
    let element = buffer.ty().cast().map(StructuredBuffer::element).unwrap();
    let [uniform, stored] = [Memory::Uniform, Memory::Storage]
        .map(|memory| Layouts::new(packing, memory).of(element).unwrap());
    let stride = stored.array_stride() as usize / 2;
    let (before, constants) =
        (pattern(0x3000, 3 * stride), pattern(0x5000, uniform.size as usize / 2));
    let mut expected = before.clone();
    for (from, to) in halves(&uniform, 0).into_iter().zip(halves(&stored, 0)) {
        expected[stride + to] = constants[from];
        expected[to] = before[2 * stride + to];
    }
    assert_eq!(
        run(
            &module,
            &[("RWStructuredBuffer", words(&before)), ("ConstantBuffer", words(&constants))]
        )[0],
        words(&expected)
    );
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn every_scalar_is_at_its_offset(
        members in prop::collection::vec(data_type(), 1..=4),
        packing in prop::sample::select(Packing::ALL),
        is_asked in prop::bool::weighted(0.3),
        target in prop::sample::select(&[Target::Vulkan1_0, Target::Vulkan1_1, Target::Vulkan1_3][..]),
    ) {
        if !shale_testing::skip_without_recent_vulkan_tools() {
            check(&structure(members), packing, is_asked, target);
        }
    }
}
