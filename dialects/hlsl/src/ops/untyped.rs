//! What LLVM IR says before its pointers have types and its bindings are constants.
//! `--hlsl-simplify-memory` and `--hlsl-declare-resources` leave none of these.

use shale_define::{Attribute, Folded, I32, Result, Type, attribute, ensure, op};

use crate::{Address, AnyResource, Counter, Ptr, StructuredBuffer, as_sequence, part_count, parts};

attribute! {
    /// Where the byte offsets of an address expect the parts of a type to be. This is the front
    /// end's idea, and need not be where they end up.
    pub struct SourceLayout = "hlsl.layout" {
        parameters {
            size: u32,
            /// The offset of each member of a struct, or the one stride of anything else with parts.
            steps: Vec<u32>,
            /// The layout of each member, or of the element.
            inner: Vec<SourceLayout<'c>>,
        }
        syntax "`<` $size (`[` $steps `of` $inner `]`)? `>`"
    }

    fn alias() -> Option<String> {
        (!inner.is_empty()).then(|| "layout".to_owned())
    }

    /// One of [`Self::inner`].
    pub fn part(self, index: usize) -> Option<Self> {
        self.parameters()[2]?.as_array()?.get(index)?.cast()
    }

    pub fn fits(self, ty: Type<'c>) -> bool {
        let (count, inner) = (as_sequence(ty).map_or(part_count(ty), |_| 1), self.inner());
        self.steps().len() == count && inner.len() == count && inner.into_iter().zip(parts(ty)).all(|(layout, ty)| layout.fits(ty))
    }
}

op! {
    /// Forgets the type of a pointer.
    pub struct AddressOf = "hlsl.address_of" {
        operands { pointer: Ptr }
        attributes { layout: Attribute<'c> }
        results { address: Address = Address::new(context) }
        traits { PURE }
        syntax "$pointer `:` type($pointer) `as` $layout"
    }

    fn verify(self) -> Result<()> {
        self.check_shape(|op| verify_layout(op, AddressOf(op).layout(), AddressOf(op).pointer_type().pointee()))
    }

    /// Moves an address by `bytes`, or by `index` times that.
    pub struct Offset = "hlsl.offset" {
        operands { base: Address, index: Maybe<I32> }
        attributes {
            bytes: i64,
            /// The index may lead out of the array that `base` is in, to another in the same variable.
            strays: bool,
        }
        results { address: Address = base }
        traits { PURE }
        syntax "$base `by` ($index `*`)? $bytes $strays"
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        (self.bytes() == 0).then(|| Folded::Value(self.base()))
    }

    /// The bytes from one address to another in the same variable.
    pub struct Distance = "hlsl.distance" {
        operands { end: Address, start: Address }
        results { bytes: I32 = Type::int(context, 32) }
        traits { PURE }
        syntax "$start `to` $end"
    }

    /// A typed pointer to the scalar at an address, for an atomic operation.
    pub struct AsPointer = "hlsl.as_pointer" {
        operands { address: Address }
        results { pointer: Ptr }
        traits { PURE }
        syntax "$address `:` type($pointer)"
    }

    /// Reads the bytes at an address as a value of any type.
    pub struct Peek = "hlsl.peek" {
        operands { address: Address }
        attributes { layout: Attribute<'c> }
        results { value: Type }
        traits { READS }
        syntax "$address `:` type($value) `as` $layout"
    }

    fn verify(self) -> Result<()> {
        self.check_shape(|op| verify_layout(op, Peek(op).layout(), Peek(op).value().ty()))
    }

    /// Writes the bytes of a value at an address.
    pub struct Poke = "hlsl.poke" {
        operands { address: Address, value: Type }
        attributes { layout: Attribute<'c> }
        traits { WRITES }
        syntax "$value `to` $address `:` type($value) `as` $layout"
    }

    fn verify(self) -> Result<()> {
        self.check_shape(|op| verify_layout(op, Poke(op).layout(), Poke(op).value().ty()))
    }

    /// `memcpy`.
    pub struct CopyBytes = "hlsl.copy_bytes" {
        operands { target: Address, source: Address }
        attributes { bytes: u32 }
        traits { READS, WRITES }
        syntax "$bytes `from` $source `to` $target"
    }

    /// `memset`.
    pub struct SetBytes = "hlsl.set_bytes" {
        operands { target: Address }
        attributes { bytes: u32, byte: u32 }
        traits { WRITES }
        syntax "$bytes `at` $target `to` $byte"
    }

    /// The address of a string, which is good only as the name of a resource.
    pub struct Text = "hlsl.text" {
        attributes { text: &'c str }
        results { address: Address = Address::new(context) }
        traits { PURE }
        syntax "$text"
    }

    /// The handle of a resource that is not declared yet. All but `index` must become constants.
    pub struct FromBinding = "hlsl.from_binding" {
        operands {
            space: I32,
            /// The register, or the turn among implicit bindings.
            number: I32,
            /// The length of the array: 1 for no array, and -1 or 0 for an unbounded one.
            range: I32,
            index: I32,
            label: Maybe<Address>,
        }
        attributes { implicit: bool }
        results { handle: AnyResource }
        traits { PURE }
        syntax "$implicit $number `in` $space `,` $index `of` $range (`named` $label)? `:` type($handle)"
    }

    /// The counter of a buffer, with a binding that is not declared yet.
    pub struct CounterFromBinding = "hlsl.counter_from_binding" {
        operands { buffer: StructuredBuffer, space: I32, number: I32 }
        attributes { implicit: bool }
        results { counter: Counter = Counter::new(context) }
        traits { PURE }
        syntax "$buffer $implicit $number `in` $space `:` type($buffer)"
    }
}

fn verify_layout<'c>(op: shale_define::Op<'c>, layout: Attribute<'c>, ty: Type<'c>) -> Result<()> {
    ensure!(
        layout.cast::<SourceLayout>().is_some_and(|layout| layout.fits(ty)),
        op,
        "needs a #hlsl.layout that fits {ty}"
    );
    Ok(())
}
