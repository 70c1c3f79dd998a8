//! Locals, device pointers, loads and stores.

use shale_define::{Builder, Result, Rewrite, Value, ensure};
use shale_hlsl as hlsl;
use shale_spv::{
    self as spv, PointerType,
    spirv::{Decoration, Op, StorageClass},
};

use super::{
    Lowering, Rules,
    bytes::{Bytes, Words},
    places::{Chain, Place, align_after, fixed},
    variables::holds_device_pointers,
};

pub fn add(rules: &mut Rules) {
    rules
        .add(local)
        .add(member)
        .add(index)
        .add(load)
        .add(store)
        .add(from_address)
        .add(to_address)
        .add(deref);
    rules
        .add(|op: hlsl::AddressOf, _| untraced(*op))
        .add(|op: hlsl::Offset, _| untraced(*op))
        .add(|op: hlsl::Text, _| untraced(*op));
    for definition in [
        hlsl::Peek::definition(),
        hlsl::Poke::definition(),
        hlsl::CopyBytes::definition(),
        hlsl::SetBytes::definition(),
        hlsl::AsPointer::definition(),
        hlsl::Distance::definition(),
    ] {
        rules.add_named(definition.name, |op, _| untraced(op));
    }
}

fn untraced(op: shale_define::Op) -> Rewrite {
    shale_define::bail!(
        op.location(),
        "cannot tell which variable this pointer refers to, or what its type is"
    )
}

impl<'c> Lowering<'c> {
    /// Reads `place`, and gives the value to `result`.
    pub fn load(&mut self, place: &Place<'c>, result: Value<'c>) -> Rewrite {
        let ty = self.type_of(result)?;
        let value = match place {
            Place::Typed(chain) => {
                let loaded = chain.load(self);
                if chain.is_varying {
                    self.body.inputs.insert(loaded, (chain.clone(), result.ty()));
                }
                self.recast(loaded, result.ty(), ty)
            }
            Place::Bytes(bytes) => bytes.load(self, ty)?,
            &Place::Texel { image, position, lane } => self.read_texel(image, position, lane)?,
        };
        self.give(result, value)
    }

    /// Writes what has become of the `hlsl` value `source`.
    pub fn store(&mut self, place: &Place<'c>, source: Value<'c>) -> Result<()> {
        place.check_writable(self)?;
        let value = self.value(source)?;
        match place {
            Place::Typed(chain) => chain.store(self, self.recast(value, source.ty(), chain.ty)),
            Place::Bytes(bytes) => bytes.store(self, value)?,
            &Place::Texel { image, position, lane } => {
                self.write_texel(image, position, lane, value)?
            }
        }
        Ok(())
    }
}

fn local<'c>(local: hlsl::Local<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    ensure!(
        !hlsl::holds_reference(local.ty()),
        local.location(),
        "cannot tell what this variable of type {} refers to",
        local.ty()
    );
    let ty = cx.types.value(local.ty()).map_err(|why| shale_define::Located::error(&local, why))?;
    let start = Builder::at_start(
        cx.body.function.expect("a function is being lowered").body(),
        cx.location(),
    );
    let variable = spv::emit(
        &start,
        Op::Variable,
        *PointerType::new(StorageClass::Function, ty),
        [StorageClass::Function],
    );
    local.location().name().inspect(|name| spv::set_name(variable, name));
    if holds_device_pointers(local.ty()) {
        spv::decorate(variable, Decoration::AliasedPointer);
    }
    cx.give_place(local.pointer(), Place::Typed(Chain::new(variable.value(), true)))
}

fn member<'c>(op: hlsl::MemberPtr<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    cx.give_place(op.pointer(), cx.place(op.base())?.step(cx, op.member().into()))
}

fn index<'c>(op: hlsl::Index<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let mut index = cx.index(op.index())?;
    // Only code that never runs can have a constant index out of range, but it must still be valid.
    if fixed(index).is_some_and(|index| index >= hlsl::part_count(op.base_type().pointee())) {
        index = cx.same(Op::CopyObject, &[cx.value(op.index())?]).into();
    }
    cx.give_place(op.pointer(), cx.place(op.base())?.step(cx, index))
}

fn load<'c>(load: hlsl::Load<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    cx.load(&cx.place(load.pointer())?, load.value())
}

fn store<'c>(store: hlsl::Store<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    Ok(cx.store(&cx.place(store.pointer())?, store.value())?)
}

fn from_address<'c>(op: hlsl::FromAddress<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let ty = cx.type_of(op.pointer())?;
    cx.give(op.pointer(), cx.op(Op::ConvertUToPtr, ty, [cx.value(op.address())?]))
}

fn to_address<'c>(op: hlsl::ToAddress<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    cx.give(op.address(), cx.op(Op::ConvertPtrToU, cx.int(64), [cx.value(op.pointer())?]))
}

fn deref<'c>(op: hlsl::Deref<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (ty, layout, is_natural) = cx
        .types
        .device_pointer(op.device_type())
        .map_err(|why| shale_define::Located::error(&op, why))?;
    let mut pointer = cx.value(op.device())?;
    let mut align = op.device_type().align().unwrap_or(layout.scalar_size());
    let address_of = |pointer| cx.op(Op::ConvertPtrToU, cx.int(64), [pointer]);
    // OpPtrAccessChain would need a stride on the pointer's type, which MLIR's own dialect cannot hold.
    if let Some(index) = op.index() {
        let (stride, wide) = (layout.array_stride(), cx.resize(cx.value(index)?, 64, true));
        let offset = cx.with(Op::IMul, wide, stride.into());
        pointer = cx.op(Op::ConvertUToPtr, ty, [cx.same(Op::IAdd, &[address_of(pointer), offset])]);
        align = align_after(align, stride.wrapping_mul(index.as_int().unwrap_or(1) as u32));
    }
    if !is_natural {
        let bytes = Bytes { align, ..Bytes::new(Words::Device(address_of(pointer)), layout) };
        return cx.give_place(op.pointer(), Place::Bytes(bytes));
    }
    cx.give_place(
        op.pointer(),
        Place::Typed(Chain { device: Some((layout, align)), ..Chain::new(pointer, true) }),
    )
}
