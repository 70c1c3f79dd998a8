//! Reads a binary into a `spv.module`.
//!
//! | File | Job |
//! | --- | --- |
//! | `index` | where each id is defined, and what names and decorates it |
//! | `entities` | what an id outside functions stands for: a type, a constant, a symbol |
//! | `symbols` | what symbols are called |
//! | `blocks` | a function's blocks, their edges and their labels |
//! | `function` | a function's ops |

mod blocks;
mod entities;
mod function;
mod index;
mod symbols;

use shale_define::{
    Builder, Context, Diagnostic, Located, Location, Position, Result, SymbolTable,
};

use crate::binary::{self, Binary, Id};
use crate::grammar::Opcode;
use crate::{Annotations, Global, Member, Module, Operand, Operands, Struct, TypeForm, emit};
use entities::Entity;
use index::Index;

/// Why the instructions of a binary do not make a module.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("id {0} is not defined, or cannot be used here")]
    Undefined(u32),
    #[error("id {0} is defined twice")]
    Redefined(u32),
    #[error("id {0} is defined in terms of itself, or nests too deeply")]
    TooDeep(u32),
    #[error("id {0} is not {1}")]
    WrongKind(u32, &'static str),
    #[error("Op{0} cannot stand here")]
    Misplaced(Opcode),
    #[error("Op{0} is not supported")]
    Unsupported(Opcode),
    #[error("{0}")]
    Malformed(&'static str),
    #[error("this type {0}")]
    Type(String),
}

/// A [`Fault`], with the offset of its instruction.
type Read<T> = Result<T, Box<(u32, Fault)>>;

fn fail<T>(at: &binary::Instruction, fault: Fault) -> Read<T> {
    Err(Box::new((at.offset, fault)))
}

fn place(file: &str, offset: usize) -> String {
    format!("{file}, word {offset}")
}

fn error_at(file: &str, offset: usize, fault: impl ToString) -> Diagnostic {
    Position { file: place(file, offset), line: 0, column: 0 }.error(fault.to_string())
}

/// Reads a binary of either byte order, and verifies the result. `file` is its name in messages.
pub fn read<'c>(
    context: Context<'c>,
    bytes: &[u8],
    file: &str,
) -> Result<shale_define::Module<'c>> {
    let binary =
        Binary::decode(bytes).map_err(|error| error_at(file, error.offset, error.fault))?;
    let attempt = |is_precise| {
        let root = shale_define::Module::new(Location::in_file(context, file, 0, 0));
        let built = Index::new(&binary)
            .and_then(|index| Reader::new(&root, &binary, index, file, is_precise).module());
        built.map_err(|error| error_at(file, error.0 as usize, error.1))?;
        Ok(root.verify().map(|()| root))
    };
    // A location for each instruction would double the time, so only a failure gets them.
    attempt(false)?.or_else(|_| attempt(true)?)
}

struct Reader<'b, 'c> {
    context: Context<'c>,
    binary: &'b Binary,
    index: Index,
    entities: entities::Entities<'c>,
    symbols: SymbolTable<'c>,
    /// Appends to the `spv.module`.
    top: Builder<'c>,
    file: &'b str,
    is_precise: bool,
}

impl<'b, 'c> Reader<'b, 'c> {
    fn new(
        root: &shale_define::Module<'c>,
        binary: &'b Binary,
        index: Index,
        file: &'b str,
        is_precise: bool,
    ) -> Self {
        Self {
            context: root.context(),
            binary,
            entities: entities::Entities::new(binary),
            index,
            symbols: SymbolTable::default(),
            top: Module::create(&root.builder(), binary.version).builder(),
            file,
            is_precise,
        }
    }

    fn module(mut self) -> Read<()> {
        let all = &self.binary.instructions;
        // In the order of their definitions, so that names are handed out in that order.
        let outer = std::mem::take(&mut self.index.outside_functions);
        for instruction in outer.iter().map(|range| &all[range.start]) {
            if let Some(id) =
                instruction.result.filter(|_| instruction.opcode != Opcode::DecorationGroup)
            {
                self.entity(instruction, id)?;
            }
        }
        for range in outer {
            let instruction = &all[range.start];
            self.locate(&self.top, instruction);
            match (instruction.opcode, instruction.result) {
                (Opcode::Function, _) => self.function(&all[range])?,
                (Opcode::DecorationGroup | Opcode::TypeForwardPointer, _) => {}
                (_, Some(id)) => self.definition(instruction, id)?,
                (opcode, None) if opcode.has_op() && !opcode.is_terminator() => {
                    let operands = self.operands(instruction, self.binary.operands(instruction))?;
                    emit(&self.top, opcode, None, operands);
                }
                (opcode, None) => return fail(instruction, Fault::Misplaced(opcode)),
            }
        }
        Ok(())
    }

    fn locate(&self, builder: &Builder<'c>, instruction: &binary::Instruction) {
        if self.is_precise {
            builder.set_location(Location::in_file(
                self.context,
                &place(self.file, instruction.offset as usize),
                0,
                0,
            ));
        }
    }

    /// Builds the op for an id outside functions, unless it is written out wherever it is used.
    fn definition(&mut self, instruction: &'b binary::Instruction, id: Id) -> Read<()> {
        let (opcode, raw) = (instruction.opcode, self.binary.operands(instruction));
        match self.entity(instruction, id)? {
            Entity::Type(ty) if let Some(named) = ty.cast::<crate::StructType>() => {
                let types = raw.iter().filter_map(|it| it.id()).map(|it| self.ty(instruction, it));
                let types: Vec<_> = types.collect::<Read<_>>()?;
                let members = types.into_iter().zip(self.member_annotations(id, raw.len())?);
                let members: Vec<_> =
                    members.map(|(ty, annotations)| Member { ty, annotations }).collect();
                let annotations = self.annotations(id)?;
                Struct::build(&self.top, named.symbol(), &members, &annotations);
            }
            Entity::Type(ty) if !TypeForm::may_repeat(opcode) => {
                let Annotations { name, decorations } = self.annotations(id)?;
                if let Some(name) = name {
                    emit(&self.top, Opcode::Name, None, [ty.into(), Operand::String(name)]);
                }
                for decoration in decorations {
                    let operands =
                        [ty.into()].into_iter().chain(decoration.operands().iter().copied());
                    emit(&self.top, decoration.opcode(), None, operands);
                }
            }
            Entity::String(name) if opcode == Opcode::ExtInstImport => {
                let annotations = self.annotations(id)?;
                annotations.apply(emit(&self.top, opcode, None, [Operand::String(name)]));
            }
            Entity::Symbol(symbol) => {
                let ty = self
                    .result_type(instruction)?
                    .filter(|&ty| !(opcode.is_extended() && entities::is_void(ty)));
                let (operands, annotations) =
                    (self.operands(instruction, raw)?, self.annotations(id)?);
                Global::create(&self.top, symbol, opcode, ty, &operands, &annotations);
            }
            _ => {}
        }
        Ok(())
    }

    fn result_type(
        &mut self,
        instruction: &binary::Instruction,
    ) -> Read<Option<shale_define::Type<'c>>> {
        instruction.result_type.map(|id| self.ty(instruction, id)).transpose()
    }

    /// Operands outside functions, where nothing is an SSA value.
    fn operands(
        &mut self,
        at: &binary::Instruction,
        raw: &[binary::Operand],
    ) -> Read<Operands<'c>> {
        raw.iter().map(|&operand| self.operand(at, operand)).collect()
    }
}
