//! Handles, and what buffers do.

use shale_define::{I32, Integers, Result, Symbol, Symbols, Type, ensure, op};

use crate::{
    AnyBuffer, AnyResource, ByteBuffer, Constants, Counter, Image, Indexable, Ptr, Resource,
    StructuredBuffer, value_type,
};

/// On a resource, or on the `hlsl.from_binding` that will declare it: overlapping pixels reach it in
/// the order of their primitives, as with `RasterizerOrderedBuffer`.
pub const RASTERIZER_ORDERED: &str = "hlsl.rasterizer_ordered";

fn element_of(resource: Indexable) -> Type {
    let texel = resource.cast().map(Image::texel);
    texel
        .or_else(|| resource.cast().map(StructuredBuffer::element))
        .expect("an indexable is one of the two")
}

fn verify_counted(op: shale_define::Op, buffer: StructuredBuffer) -> Result<()> {
    ensure!(
        buffer.access().is_some(),
        op,
        "needs a buffer that can be written to, since only those have counters"
    );
    Ok(())
}

op! {
    /// The handle of a resource. An array takes an index for each dimension.
    pub struct Handle = "hlsl.handle" {
        operands { indices: Many<I32> }
        attributes {
            resource: Symbol<'c>,
            /// The index may differ between invocations.
            nonuniform: bool,
        }
        results { handle: AnyResource }
        traits { PURE }
        syntax "$resource (`[` $indices `]`)? $nonuniform `:` type($handle)"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let (name, resource) = (self.resource(), symbols.get::<Resource>(self.resource())?);
        ensure!(resource.ty() == self.handle().ty(), self, "has another type than {name}, which is a {}", resource.ty());
        let rank = resource.dimensions().len();
        ensure!(rank == self.indices().len(), self, "needs {rank} indices for {name}");
        Ok(())
    }

    /// `NonUniformResourceIndex`. Every handle whose index depends on the result is non-uniform.
    pub struct NonUniform = "hlsl.nonuniform" {
        operands { value: Integers }
        results { result: Type = value }
        traits { PURE }
        syntax "$value `:` type($value)"
    }

    /// `resource[index]`: points to an element of a buffer, or to a texel of mip level 0.
    pub struct Element = "hlsl.element" {
        operands {
            resource: Indexable,
            index: Integers = resource.cast().map_or(Type::int(context, 32), Image::position),
        }
        results { pointer: Ptr = Ptr::to(element_of(resource)) }
        traits { PURE }
        syntax "$resource `[` $index `]` `:` type($resource)"
    }

    fn verify(self) -> Result<()> {
        let shape = self.resource().ty().cast().and_then(Image::shape);
        ensure!(!shape.is_some_and(crate::Shape::is_cube), self, "cannot index a cube, which can only be sampled");
        Ok(())
    }

    /// Points into a byte buffer, for `Load<T>`, `Store<T>` and atomics. The offset is a multiple
    /// of 4, or of 2 if the pointee has only 16-bit scalars.
    pub struct Bytes = "hlsl.bytes" {
        operands { buffer: ByteBuffer, offset: I32 }
        results { pointer: Ptr }
        traits { PURE }
        syntax "$buffer `[` $offset `]` `:` type($buffer) `->` type($pointer)"
    }

    /// Points to the struct in a cbuffer or in push constants.
    pub struct Contents = "hlsl.contents" {
        operands { constants: Constants }
        results { pointer: Ptr = Ptr::to(constants.contents()) }
        traits { PURE }
        syntax "$constants `:` type($constants)"
    }

    /// Whether reading through a pointer into a tiled resource finds memory there: the status of a
    /// `Load`. Only DXIL has it. Unlike `hlsl.is_resident` it needs no value, so it serves clang's
    /// IR, whose loads are taken apart later.
    pub struct IsMapped = "hlsl.is_mapped" {
        operands { pointer: Ptr }
        results { mapped: Type = Type::int(context, 1) }
        traits { READS }
        syntax "$pointer `:` type($pointer)"
    }

    /// The elements in a buffer, or the bytes in a byte buffer.
    pub struct Length = "hlsl.length" {
        operands { buffer: AnyBuffer }
        results { length: I32 = Type::int(context, 32) }
        traits { PURE }
        syntax "$buffer `:` type($buffer)"
    }

    /// The bytes from one element of a structured buffer to the next.
    pub struct Stride = "hlsl.stride" {
        operands { buffer: StructuredBuffer }
        results { stride: I32 = Type::int(context, 32) }
        traits { PURE }
        syntax "$buffer `:` type($buffer)"
    }

    /// The counter of a structured buffer. A counter that is never used takes no binding.
    pub struct CounterOf = "hlsl.counter_of" {
        operands { buffer: StructuredBuffer }
        results { counter: Counter = Counter::new(context) }
        traits { PURE }
        syntax "$buffer `:` type($buffer)"
    }

    fn verify(self) -> Result<()> {
        verify_counted(*self, self.buffer_type())
    }

    /// `IncrementCounter`: gives the value from before.
    pub struct Increment = "hlsl.increment" {
        operands { counter: Counter }
        results { before: I32 = Type::int(context, 32) }
        traits { READS, WRITES }
        syntax "$counter"
    }

    /// `DecrementCounter`: gives the value from after.
    pub struct Decrement = "hlsl.decrement" {
        operands { counter: Counter }
        results { after: I32 = Type::int(context, 32) }
        traits { READS, WRITES }
        syntax "$counter"
    }

    /// Increments the buffer's counter, and writes at its old value.
    pub struct Append = "hlsl.append" {
        operands { buffer: StructuredBuffer, value: Type = value_type(buffer.element()) }
        traits { READS, WRITES }
        syntax "$value `to` $buffer `:` type($buffer)"
    }

    fn verify(self) -> Result<()> {
        verify_counted(*self, self.buffer_type())
    }

    /// Decrements the buffer's counter, and reads at its new value.
    pub struct Consume = "hlsl.consume" {
        operands { buffer: StructuredBuffer }
        results { value: Type = value_type(buffer.element()) }
        traits { READS, WRITES }
        syntax "$buffer `:` type($buffer)"
    }

    fn verify(self) -> Result<()> {
        verify_counted(*self, self.buffer_type())
    }
}
