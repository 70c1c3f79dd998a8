//! Device-address pointers. `vk::RawBufferLoad` is `from_address`, `deref` and `load`, and a cast
//! goes through the address.

use shale_define::{Attribute, Folded, I32, I64, Result, Symbols, Type, ensure, op};

use crate::{Declare, Declared, DevicePtr, Ptr};

op! {
    /// The device pointer that has a 64-bit address.
    pub struct FromAddress = "hlsl.from_address" {
        operands { address: I64 }
        results { pointer: DevicePtr }
        traits { PURE }
        syntax "$address `:` type($pointer)"
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        let source = self.address().defined_by::<ToAddress>()?.pointer();
        (source.ty() == self.pointer().ty()).then_some(Folded::Value(source))
    }

    /// The 64-bit address of a device pointer.
    pub struct ToAddress = "hlsl.to_address" {
        operands { pointer: DevicePtr }
        results { address: I64 = Type::int(context, 64) }
        traits { PURE }
        syntax "$pointer `:` type($pointer)"
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        Some(Folded::Value(self.pointer().defined_by::<FromAddress>()?.address()))
    }

    /// `Get()`: an ordinary pointer to what a device pointer points to. With an index, it points
    /// that many elements further on.
    pub struct Deref = "hlsl.deref" {
        operands { device: DevicePtr, index: Maybe<I32> }
        results { pointer: Ptr }
        traits { PURE }
        syntax "$device (`[` $index `]`)? `:` type($device) `->` type($pointer)"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let mut pointee = self.device_type().pointee();
        if let Some(declared) = pointee.cast::<Declared>() {
            pointee = symbols.get::<Declare>(declared.symbol())?.ty();
        }
        ensure!(pointee == self.pointer_type().pointee(), self, "must give a pointer to {pointee}");
        Ok(())
    }
}
