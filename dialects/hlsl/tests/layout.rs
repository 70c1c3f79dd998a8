//! The packing rules, and which of their results Vulkan takes.

use pretty_assertions::assert_eq;
use shale_define::{Module, Session};
use shale_hlsl::{
    DIALECT, Declare,
    Packing::{self, *},
    layout::{BlockLayout, Layout, Layouts, Memory, Memory::*},
};

/// Lays out a struct of these members, in which `[2]f32` is an array and `{f32}` a struct.
fn with_layout<T>(
    members: &str,
    packing: Packing,
    memory: Memory,
    body: impl Fn(Result<&Layout, &str>) -> T,
) -> T {
    let session = Session::new(&[&DIALECT]);
    let members = members
        .split("; ")
        .enumerate()
        .map(|(index, member)| format!("m{index} : {}", spell(member)));
    let text = format!("hlsl.declare @S = !hlsl.struct<S({})>", Vec::from_iter(members).join(", "));
    let module = Module::parse(session.context(), text.as_bytes(), "in").unwrap();
    let declared: Declare = module.only_op().and_then(|op| op.cast()).unwrap();
    body(Layouts::new(packing, memory).of(declared.ty()).as_deref().map_err(String::as_str))
}

fn spell(ty: &str) -> String {
    if let Some((length, element)) = ty.strip_prefix('[').and_then(|it| it.split_once(']')) {
        format!("!hlsl.array<{length} x {}>", spell(element))
    } else if let Some(members) = ty.strip_circumfix('{', '}') {
        format!(
            "!hlsl.struct<T({})>",
            Vec::from_iter(members.split(", ").map(|it| format!("m : {}", spell(it)))).join(", ")
        )
    } else if ty.contains(" x ") {
        format!("!hlsl.matrix<{ty}>")
    } else if ty.contains('x') {
        format!("vector<{ty}>")
    } else {
        ty.to_owned()
    }
}

#[test]
fn members_get_the_offsets_of_their_rule() {
    let cases: &[(Packing, Memory, &str, &[u32], u32)] = &[
        (Direct3D, Uniform, "f32; 3xf32", &[0, 4], 16),
        (Direct3D, Uniform, "2xf32; 3xf32; f32", &[0, 16, 28], 32),
        (Direct3D, Uniform, "[2]f32; f32", &[0, 20], 24),
        (Direct3D, Uniform, "f32; {f32}; f32", &[0, 16, 20], 24),
        (Direct3D, Uniform, "3 x 3 x f32; f32", &[0, 44], 48),
        (Direct3D, Uniform, "2 x 3 x f32; f32", &[0, 40], 44),
        (Direct3D, Uniform, "2 x 3 x f32 row_major; f32", &[0, 28], 32),
        (Direct3D, Uniform, "1 x 3 x f32; 3 x 1 x f32", &[0, 36], 48),
        (Direct3D, Uniform, "f16; 3xf16; f64; f32; 2xf64", &[0, 2, 8, 16, 32], 48),
        (Direct3D, Uniform, "f32; 3xf64; f32", &[0, 16, 40], 44),
        (Direct3D, Uniform, "f32 at 24; f32 at 0; f32", &[24, 0, 28], 32),
        (Direct3D, Storage, "3xf32; 3xf32; 2xf32", &[0, 12, 24], 32),
        (Direct3D, Storage, "f64; f32", &[0, 8], 16),
        (Direct3D, Storage, "f16; f64; f32", &[0, 8, 16], 24),
        (Direct3D, Storage, "i1; 2xi1; [2]f32", &[0, 4, 12], 20),
        (Direct3D, Storage, "2 x 3 x f32; f32", &[0, 24], 28),
        (Relaxed, Storage, "f32; 3xf32", &[0, 4], 16),
        (Relaxed, Storage, "3xf32; 3xf32; 2xf32", &[0, 16, 32], 48),
        (Relaxed, Storage, "f32; 3 x 1 x f32; f32", &[0, 4, 16], 32),
        (Relaxed, Storage, "f32; 2xf64; f32; 3xf64", &[0, 16, 32, 64], 96),
        (Relaxed, Storage, "[2]f32; f32", &[0, 8], 12),
        (Relaxed, Uniform, "[2]f32; f32", &[0, 32], 48),
        (Gl, Storage, "f32; 3xf32; f32", &[0, 16, 28], 32),
        (Gl, Storage, "2 x 3 x f32; 3 x 2 x f32", &[0, 32], 64),
        (Gl, Uniform, "{f32}; 2 x 2 x f32; f32", &[0, 16, 48], 64),
        (Scalar, Uniform, "f32; [2]3xf32; f16", &[0, 4, 28], 32),
    ];
    for &(packing, memory, members, offsets, size) in cases {
        let found = with_layout(members, packing, memory, |it| {
            (Vec::from_iter(it.unwrap().each_part().map(|part| part.0)), it.unwrap().size)
        });
        assert_eq!(found, (offsets.to_vec(), size), "{packing} {memory:?} {members}");
    }
}

#[test]
fn vulkan_takes_a_direct3d_cbuffer_only_with_enough_freedom() {
    for (members, least) in [
        ("4xf32; f32; f32", Some(BlockLayout::Standard)),
        ("f32; 3xf32", Some(BlockLayout::Relaxed)),
        ("f16; 3xf16", Some(BlockLayout::Relaxed)),
        ("[2]f32; f32", Some(BlockLayout::Scalar)),
        ("{f64, f32}; f32", Some(BlockLayout::Scalar)),
        ("3 x 3 x f32; f32", Some(BlockLayout::Scalar)),
        ("3 x 3 x f32 row_major; f32", None),
    ] {
        let devices = [BlockLayout::Standard, BlockLayout::Relaxed, BlockLayout::Scalar];
        let found = with_layout(members, Direct3D, Uniform, |it| {
            devices.into_iter().find(|device| device.accepts(it.unwrap(), Uniform))
        });
        assert_eq!(found, least, "{members}");
    }
}

#[test]
fn impossible_layouts_say_why() {
    for (members, why) in [
        ("4xf32; f32 at 8", "the members m0 and m1 overlap"),
        ("f64 at 4", "the member m0 cannot be at offset 4"),
        ("[70000][70000]f32", "is larger than 1 GiB"),
        ("i7", "i7 cannot be in a buffer"),
    ] {
        assert!(
            with_layout(members, Direct3D, Storage, |it| it.is_err_and(|it| it.ends_with(why))),
            "{members}"
        );
    }
}
