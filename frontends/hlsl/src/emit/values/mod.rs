//! What expressions give, and how that is read and written.

mod constants;
mod conversions;
mod operators;
mod parts;

pub use conversions::REPEATS;
use shale_define::{
    List, Type, Value,
    stock::vector::{self, Lane},
};

use super::*;
use crate::syntax::Binary;

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub ty: Ty<'a>,
    pub held: Held<'a>,
    /// A place that must not be written.
    pub is_const: bool,
}

#[derive(Clone, Copy)]
pub enum Held<'a> {
    Nothing,
    /// Its scalars in order, as [`crate::types::fold`] has them.
    Constant(&'a [u64]),
    Value(Value<'a>),
    Text(&'a str),
    /// Through this pointer.
    Memory(Value<'a>, Storage),
    /// In a local that is kept as an SSA value.
    Register(usize),
    /// A swizzle: these scalars of a vector or a matrix that is a place.
    Picked(&'a Operand<'a>, &'a [u8]),
    /// One lane, chosen at run time, of a vector that is a place without an address.
    Lane(&'a Operand<'a>, Value<'a>),
    /// A bit-field: its word, its offset and its width.
    Bits(&'a Operand<'a>, u32, u32),
    /// A global resource or an array of them, with the indices so far. A combined sampler is several.
    Resources(&'a [hlsl::Resource<'a>], &'a [Value<'a>]),
    /// A global struct of resources, or an array of those.
    Parts(&'a [Operand<'a>]),
    /// `texture.mips` or `texture.sample`, and its first index once it has one.
    Level(&'a Operand<'a>, Option<Value<'a>>),
    /// What each function must [`Emitter::open`] for itself.
    Global(&'a Global<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Local,
    Static,
    /// Memory that other invocations may see, or that a caller chose.
    Shared,
}

#[derive(Clone, Copy)]
pub enum Global<'a> {
    Variable(Symbol<'a>, Storage),
    /// By the numbers of its block and of itself.
    Member(usize, usize),
    Contents(hlsl::Resource<'a>),
    Specialized(Symbol<'a>),
}

impl<'a> Operand<'a> {
    pub const VOID: Self = Self::new(Ty::Void, Held::Nothing);

    pub const fn new(ty: Ty<'a>, held: Held<'a>) -> Self {
        Self { ty, held, is_const: false }
    }

    pub fn of(ty: impl Into<Ty<'a>>, value: Value<'a>) -> Self {
        Self::new(ty.into(), Held::Value(value))
    }

    pub fn is_place(self) -> bool {
        use Held::*;
        matches!(self.held, Memory(..) | Register(_) | Picked(..) | Lane(..) | Bits(..))
    }

    pub fn numbers(self) -> Option<&'a [u64]> {
        if let Held::Constant(numbers) = self.held { Some(numbers) } else { None }
    }
}

fn pointee(pointer: Value) -> Type {
    pointer.ty().cast::<hlsl::Ptr>().expect("memory is reached by a pointer").pointee()
}

impl<'a> Emitter<'a> {
    /// Makes a global usable in this function. What needs no index is made once, at its start.
    pub(super) fn open(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        let key: *const () = match operand.held {
            Held::Global(&Global::Member(block, _)) if !self.blocks[block].is_closed() => {
                return self.open_here(operand);
            }
            Held::Global(global) => std::ptr::from_ref(global).cast(),
            Held::Resources(resources, []) if operand.ty.object().is_some() => {
                resources.as_ptr().cast()
            }
            _ => return self.open_here(operand),
        };
        if let Some(&held) = self.body.globals.get(&key) {
            return Ok(Operand { held, ..operand });
        }
        let start = Builder::at_start(self.body.function.body(), self.builder.location());
        let here = std::mem::replace(&mut self.builder, start);
        let opened = self.open_here(operand);
        self.builder = here;
        opened.inspect(|opened| _ = self.body.globals.insert(key, opened.held))
    }

    fn open_here(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        let (builder, ty) = (&self.builder, operand.ty);
        let held = match operand.held {
            Held::Global(&Global::Variable(symbol, storage)) => {
                let pointer = *hlsl::Ptr::to(self.memory_type(ty, false));
                Held::Memory(hlsl::Variable::build(builder, symbol, pointer).pointer(), storage)
            }
            Held::Global(&Global::Member(block, index)) => {
                Held::Memory(self.member_pointer(block, index), Storage::Shared)
            }
            Held::Global(&Global::Contents(resource)) => {
                Held::Memory(self.contents_pointer(resource), Storage::Shared)
            }
            Held::Global(&Global::Specialized(symbol)) => {
                Held::Value(hlsl::Specialized::build(builder, symbol, self.value_type(ty)).value())
            }
            Held::Resources(resources, indices) if ty.object().is_some() => {
                let handle = |it: &hlsl::Resource<'a>| {
                    hlsl::Handle::build(builder, indices, it.symbol(), false, it.ty()).handle()
                };
                Held::Value(match resources {
                    [only] => handle(only),
                    _ => hlsl::join(
                        builder,
                        self.value_type(ty),
                        &List::from_iter(resources.iter().map(handle)),
                    ),
                })
            }
            held => held,
        };
        Ok(Operand { held, ..operand })
    }

    /// A constant or a value that is what the operand is now.
    pub(super) fn load(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        let ty = operand.ty;
        Ok(match operand.held {
            Held::Nothing | Held::Constant(_) | Held::Value(_) | Held::Text(_) => operand,
            Held::Memory(pointer, _) => {
                Operand::of(ty, hlsl::Load::build(&self.builder, pointer).value())
            }
            Held::Register(register) => Operand::of(ty, self.body.registers[register]),
            Held::Picked(&whole, picks) => {
                let whole = self.load(whole)?;
                Operand { ty, ..self.pick(whole, picks)? }
            }
            Held::Lane(&whole, index) => {
                let whole = self.value(whole)?;
                Operand::of(ty, vector::extract(&self.builder, whole, self.dynamic_lane(index)))
            }
            Held::Bits(&word, offset, width) => {
                let size = self.numeric(word)?.scalar.bits();
                let word = self.cast(word, declare::word_type(self.numeric(operand)?.into()))?;
                let raised = self.binary(
                    Binary::ShiftLeft,
                    word,
                    self.integer((size - offset - width).into()),
                )?;
                let bits =
                    self.binary(Binary::ShiftRight, raised, self.integer((size - width).into()))?;
                self.cast(bits, ty)?
            }
            Held::Resources(..) | Held::Parts(_) => {
                self.require_complete(ty)?;
                let parts = self.split(operand)?;
                self.compose(ty, &parts)?
            }
            Held::Level(..) => {
                fail!(self, "this needs two indices: the level or the sample, and the position")
            }
            Held::Global(_) => self.open(operand).and_then(|it| self.load(it))?,
        })
    }

    pub(super) fn value(&mut self, operand: Operand<'a>) -> Result<Value<'a>> {
        match self.load(operand)?.held {
            Held::Value(value) if matches!(operand.ty, Ty::Array(..)) => {
                self.reorder(value, self.value_type(operand.ty))
            }
            Held::Value(value) => Ok(value),
            Held::Constant(numbers) => Ok(self.materialize(operand.ty, numbers)),
            _ => fail!(self, "expected a value, not '{}'", self.show(operand.ty)),
        }
    }

    /// An array's type in the IR tells the order of its matrices, so it may have to be rebuilt.
    pub(super) fn reorder(&mut self, value: Value<'a>, stored: Type<'a>) -> Result<Value<'a>> {
        let Some(array) = stored.cast::<hlsl::Array>().filter(|_| value.ty() != stored) else {
            return Ok(value);
        };
        self.spend(array.length() as usize)?;
        let parts = hlsl::split(&self.builder, value)
            .into_iter()
            .map(|it| self.reorder(it, array.element()));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        Ok(hlsl::join(&self.builder, stored, &parts))
    }

    pub(super) fn dynamic_lane(&self, index: Value<'a>) -> Lane<'a> {
        let ty = Type::index(self.context);
        Lane::Dynamic(shale_define::stock::arith::cast(
            &self.builder,
            "arith.index_castui",
            index,
            ty,
        ))
    }

    /// `new` has the type of the place.
    pub(super) fn store(&mut self, place: Operand<'a>, new: Operand<'a>) -> Result {
        match place.held {
            _ if place.is_const => fail!(self, "this is read-only"),
            Held::Memory(pointer, _) => {
                let value = self.value(new).and_then(|it| self.reorder(it, pointee(pointer)))?;
                hlsl::Store::build(&self.builder, pointer, value);
            }
            Held::Register(register) => self.body.registers[register] = self.value(new)?,
            Held::Picked(&whole, picks) => self.store_picked(whole, picks, new)?,
            Held::Lane(&whole, index) => {
                let (old, new) = (self.value(whole)?, self.value(new)?);
                let changed = vector::insert(&self.builder, new, old, self.dynamic_lane(index));
                self.store(whole, Operand::of(whole.ty, changed))?;
            }
            Held::Bits(&word, offset, width) => {
                let changed = self.with_bits(word, new, offset, width)?;
                self.store(word, changed)?;
            }
            _ => fail!(self, "this cannot be assigned to"),
        }
        Ok(())
    }

    fn with_bits(
        &mut self,
        word: Operand<'a>,
        bits: Operand<'a>,
        offset: u32,
        width: u32,
    ) -> Result<Operand<'a>> {
        let mask = u64::MAX >> (64 - width) << offset;
        let bits = self.cast(bits, word.ty)?;
        let moved = self.binary(Binary::ShiftLeft, bits, self.integer(offset.into()))?;
        let moved = self.binary(Binary::And, moved, self.integer(mask))?;
        let others = self.binary(Binary::And, word, self.integer(!mask))?;
        Ok(Operand { ty: word.ty, ..self.binary(Binary::Or, others, moved)? })
    }

    /// In memory only the named scalars are written, since other invocations may own the rest.
    fn store_picked(&mut self, whole: Operand<'a>, picks: &[u8], new: Operand<'a>) -> Result {
        if picks.iter().enumerate().any(|(index, pick)| picks[..index].contains(pick)) {
            fail!(self, "a swizzle that repeats a component cannot be assigned to");
        }
        let (shape, new) = (self.numeric(whole)?.shape, self.load(new)?);
        let source = |lane: usize| picks.iter().position(|&pick| usize::from(pick) == lane);
        match (whole.held, shape.count()) {
            (_, lanes) if picks.len() == lanes && !shape.is_matrix() => {
                let order = List::from_iter((0..lanes).filter_map(source).map(|it| it as u8));
                let new = self.pick(new, &order)?;
                self.store(whole, Operand { ty: whole.ty, ..new })
            }
            (Held::Register(register), lanes) => {
                let (old, new) = (self.body.registers[register], self.value(new)?);
                let mask = List::from_iter(
                    (0..lanes).map(|lane| source(lane).map_or(lane, |it| lanes + it) as i64),
                );
                self.body.registers[register] = match *picks {
                    [lane] => vector::insert(&self.builder, new, old, Lane::Fixed(lane.into())),
                    _ => vector::shuffle(&self.builder, old, new, &mask),
                };
                Ok(())
            }
            _ => picks.iter().enumerate().try_for_each(|(index, &pick)| {
                let (place, scalar) =
                    (self.scalar_at(whole, pick.into())?, self.scalar_at(new, index)?);
                self.store(place, scalar)
            }),
        }
    }

    /// New memory in this function.
    pub(super) fn temporary(&mut self, ty: Ty<'a>, name: &str) -> Operand<'a> {
        let location = self.builder.location();
        let location = if name.is_empty() { location } else { location.named(name) };
        let builder = Builder::at_start(self.body.function.body(), location);
        Operand::new(
            ty,
            Held::Memory(
                hlsl::Local::build(&builder, self.memory_type(ty, false)).pointer(),
                Storage::Local,
            ),
        )
    }

    /// The address of the operand, or of a copy of it.
    pub(super) fn address(&mut self, operand: Operand<'a>) -> Result<(Value<'a>, Storage)> {
        let place = match operand.held {
            Held::Memory(pointer, storage) => return Ok((pointer, storage)),
            Held::Constant(numbers) => self.table(operand.ty, numbers)?,
            _ => {
                self.require_complete(operand.ty)?;
                let place = self.temporary(operand.ty, "");
                self.store(place, operand).map(|()| place)?
            }
        };
        self.address(place)
    }

    /// The pointer of a place that has exactly the type that a local would have.
    pub(super) fn plain_pointer(&self, place: Operand<'a>) -> Option<(Value<'a>, Storage)> {
        let Held::Memory(pointer, storage) = place.held else { return None };
        (pointee(pointer) == self.memory_type(place.ty, false)).then_some((pointer, storage))
    }
}
