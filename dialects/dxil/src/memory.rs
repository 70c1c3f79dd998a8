//! Variables. In DXIL each is a scalar or a flat array of scalars.

use shale_define::{
    Attribute, I32, Op, Result, Symbol, SymbolName, Symbols, Type, Value, data_type, ensure,
    keywords, op,
};

keywords! {
    /// In the order of their codes in `AtomicBinOp`.
    pub enum AtomicKind {
        Add = "add",
        And = "and",
        Or = "or",
        Xor = "xor",
        SignedMin = "min",
        SignedMax = "max",
        UnsignedMin = "umin",
        UnsignedMax = "umax",
        Exchange = "xchg",
    }
}

data_type! {
    /// The address of a scalar, or of an array if it has a length.
    pub struct Memory = "dxil.memory" {
        parameters { scalar: Type<'c>, length: Option<u32>, groupshared: bool }
        syntax "`<` $scalar (`[` $length `]`)? $groupshared `>`"
    }

    fn verify() -> Result<(), String> {
        if scalar.width().is_some() { Ok(()) } else { Err("can hold only scalars".into()) }
    }
}

fn verify_index(op: Op, memory: Memory, index: Option<Value>) -> Result<()> {
    ensure!(
        memory.length().is_some() == index.is_some(),
        op,
        "needs an index if and only if its variable is an array"
    );
    Ok(())
}

fn verify_atomic(op: Op, memory: Memory, index: Option<Value>) -> Result<()> {
    let scalar = memory.scalar();
    ensure!(
        scalar.is_integer() && matches!(scalar.width(), Some(32 | 64)),
        op,
        "cannot work on {scalar}"
    );
    verify_index(op, memory, index)
}

op! {
    /// Declares a static or a groupshared variable.
    pub struct Global = "dxil.global" {
        attributes {
            sym_name: SymbolName<'c>,
            ty: Type<'c>,
            constant: bool,
            /// A list of all of its scalars, or `unit` for zeros.
            initial: Option<Attribute<'c>>,
        }
        syntax "$constant $sym_name `:` $ty (`=` $initial)?"
    }

    fn verify(self) -> Result<()> {
        let Some(memory) = self.ty().cast::<Memory>() else {
            shale_define::bail!(self, "needs a !dxil.memory as its type")
        };
        let fits = |items: &[Attribute<'c>]| {
            items.len() == memory.length().unwrap_or(1) as usize && items.iter().all(|it| it.ty() == Some(memory.scalar()))
        };
        ensure!(self.initial().is_none_or(|it| it.is_unit() || it.as_array().is_some_and(fits)), self, "has an initial value that does not fit its type");
        Ok(())
    }

    /// The address of a `dxil.global`.
    pub struct Variable = "dxil.variable" {
        attributes { global: Symbol<'c> }
        results { memory: Memory }
        traits { PURE }
        syntax "$global `:` type($memory)"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        ensure!(symbols.get::<Global>(self.global())?.ty() == self.memory().ty(), self, "has another type than {}", self.global());
        Ok(())
    }

    /// A variable of the function.
    pub struct Alloca = "dxil.alloca" {
        results { memory: Memory }
        traits { ALLOCATES }
        syntax "`:` type($memory)"
    }

    fn verify(self) -> Result<()> {
        ensure!(!self.memory_type().groupshared(), self, "cannot be groupshared");
        Ok(())
    }

    /// Reads a scalar.
    pub struct Load = "dxil.load" {
        operands { memory: Memory, index: Maybe<I32> }
        results { value: Type = memory.scalar() }
        traits { READS }
        syntax "$memory (`[` $index `]`)? `:` type($memory)"
    }

    fn verify(self) -> Result<()> {
        verify_index(*self, self.memory_type(), self.index())
    }

    /// Writes a scalar.
    pub struct Store = "dxil.store" {
        operands { memory: Memory, value: Type = memory.scalar(), index: Maybe<I32> }
        traits { WRITES }
        syntax "$value `to` $memory (`[` $index `]`)? `:` type($memory)"
    }

    fn verify(self) -> Result<()> {
        verify_index(*self, self.memory_type(), self.index())
    }

    /// `atomicrmw`.
    pub struct Atomic = "dxil.atomic" {
        operands { memory: Memory, value: Type = memory.scalar(), index: Maybe<I32> }
        attributes { kind: AtomicKind }
        results { before: Type = value }
        traits { READS, WRITES }
        syntax "$kind $memory (`[` $index `]`)? `,` $value `:` type($memory)"
    }

    fn verify(self) -> Result<()> {
        verify_atomic(*self, self.memory_type(), self.index())
    }

    /// `cmpxchg`.
    pub struct CompareExchange = "dxil.compare_exchange" {
        operands { memory: Memory, expected: Type = memory.scalar(), value: Type = expected, index: Maybe<I32> }
        results { before: Type = value }
        traits { READS, WRITES }
        syntax "$memory (`[` $index `]`)? `,` $expected `,` $value `:` type($memory)"
    }

    fn verify(self) -> Result<()> {
        verify_atomic(*self, self.memory_type(), self.index())
    }
}
