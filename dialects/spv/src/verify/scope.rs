//! One walk over a module, for the rules that need its symbols or an op's place in it.

use super::structure;
use super::typing::has_own_rules;
use crate::grammar::{Opcode, Section, Yields};
use crate::ops::constant;
use crate::parts::annotations::DECORATIONS;
use crate::requirements::implies;
use crate::{
    Annotations, ArrayType, ConstantKind, ConstantValue, Function, Global, Instruction, MatrixType,
    Module, Operand, Ref, Struct, TypeForm, part_type,
};
use rustc_hash::FxHashSet;
use shale_define::{Located, Op, Result, Symbol, SymbolTable, Type, bail, ensure};
use spirv::{Capability, StorageClass};

pub fn module(module: Module) -> Result<()> {
    let is_shader = module.capabilities().any(|it| implies(it, Capability::Shader as u32));
    let mut scope =
        Scope { symbols: SymbolTable::new(*module), checked_types: FxHashSet::default() };
    for op in module.body().ops() {
        if let Some(symbol) = Symbol::of(op)
            && let Some(other) = scope.symbols.op(symbol).filter(|&last| last != op)
        {
            return Err(other
                .error(format!("defines {symbol} again"))
                .with_note(&op, "it is first defined here"));
        }
        scope.annotations(op, &Annotations::of(op))?;
        if let Some(function) = op.cast::<Function>() {
            scope.function(function)?;
            structure::check(function, is_shader)?;
        } else if let Some(global) = op.cast::<Global>() {
            ensure!(
                global.storage_class() != Some(StorageClass::Function),
                op,
                "cannot be in the Function storage class"
            );
            global.ty().map_or(Ok(()), |ty| scope.ty(op, ty))?;
            scope.operands(op, &global.operands())?;
        } else if let Some(declared) = op.cast::<Struct>() {
            for member in declared.members() {
                scope.ty(op, member.ty)?;
                scope.annotations(op, &member.annotations)?;
            }
        } else if let Some(instruction) = Instruction::of(op) {
            scope.outside_functions(instruction)?;
        } else {
            ensure!(!op.is::<Ref>(), op, "must be inside a function");
        }
    }
    Ok(())
}

pub struct Scope<'c> {
    pub symbols: SymbolTable<'c>,
    checked_types: FxHashSet<Type<'c>>,
}

impl<'c> Scope<'c> {
    fn outside_functions(&mut self, instruction: Instruction<'c>) -> Result<()> {
        let (op, opcode, operands) = (*instruction, instruction.opcode(), instruction.operands());
        let defines_id = opcode.yields() != Yields::Nothing && opcode != Opcode::ExtInstImport;
        ensure!(
            !defines_id,
            op,
            "must be inside a function, or be written as `spv.global @name = {opcode} ...`"
        );
        ensure!(
            !opcode.is_terminator() && op.operand_count() == 0,
            op,
            "must be inside a function"
        );
        self.operands(op, &operands)?;
        let function = match opcode {
            Opcode::EntryPoint => operands[1],
            Opcode::ExecutionMode | Opcode::ExecutionModeId => operands[0],
            _ => return Ok(()),
        };
        ensure!(
            function.as_symbol().is_some_and(|it| self.symbols.get::<Function>(it).is_some()),
            op,
            "must name a function"
        );
        if opcode == Opcode::EntryPoint {
            let is_variable = |it: &Operand<'c>| {
                Some(self.symbols.get::<Global>(it.as_symbol()?)?.opcode().is_variable())
            };
            ensure!(
                operands[3..].iter().all(|it| is_variable(it) == Some(true)),
                op,
                "may list only global variables"
            );
        }
        Ok(())
    }

    fn function(&mut self, function: Function<'c>) -> Result<()> {
        self.ty(*function, function.function_type())?;
        for index in 0..function.parameter_types().len() {
            self.annotations(*function, &function.parameter_annotations(index))?;
        }
        let returned = function.result_type();
        for block in function.region(0).blocks() {
            block.arguments().try_for_each(|argument| self.ty(*function, argument.ty()))?;
            for op in block.ops() {
                // Ops of other dialects may be here on their way down; the writer refuses them.
                if let Some(instruction) = Instruction::of(op) {
                    self.inside_function(instruction, returned)?;
                } else if let Some(reference) = op.cast::<Ref>() {
                    self.reference(reference)?;
                } else {
                    ensure!(Symbol::of(op).is_none(), op, "must be directly inside the module");
                }
            }
        }
        Ok(())
    }

    fn reference(&self, reference: Ref<'c>) -> Result<()> {
        let (symbol, used) = (reference.global(), reference.value().ty());
        match self.symbols.get(symbol).map(Global::ty) {
            Some(Some(declared)) if declared == used => Ok(()),
            Some(Some(declared)) => {
                bail!(reference, "has the type {used}, but {symbol} has {declared}")
            }
            Some(None) => bail!(reference, "names {symbol}, which has no value"),
            None => bail!(reference, "names {symbol}, which is not a spv.global"),
        }
    }

    fn inside_function(
        &mut self,
        instruction: Instruction<'c>,
        returned: Option<Type<'c>>,
    ) -> Result<()> {
        let (op, opcode) = (*instruction, instruction.opcode());
        let is_module_level = opcode.section() != Section::Globals
            || (opcode.yields() == Yields::Id && opcode != Opcode::Label);
        ensure!(!is_module_level, op, "must be directly inside the module");
        let result = op.results().next().map(|it| it.ty());
        result.map_or(Ok(()), |ty| self.ty(op, ty))?;
        let has_attributes = !op.attributes().is_empty() && !opcode.is_branch();
        if has_attributes && op.attribute(DECORATIONS).is_some() {
            self.annotations(op, &Annotations::of(op))?;
        }
        match opcode {
            Opcode::Constant if result.and_then(Type::width).is_some() => Ok(()),
            Opcode::Constant => {
                constant::value(op).map_or(Ok(()), |value| self.constant(op, value))
            }
            Opcode::Return | Opcode::ReturnValue => {
                let given = instruction.values().next().map(|it| it.ty());
                let is_inline =
                    opcode == Opcode::ReturnValue && given.is_none() && returned.is_some();
                ensure!(
                    given == returned || is_inline,
                    op,
                    "returns {} from a function that returns {}",
                    or_void(given),
                    or_void(returned)
                );
                Ok(())
            }
            _ if has_attributes || opcode.is_access_chain() || opcode == Opcode::FunctionCall => {
                let operands = instruction.operands();
                self.operands(op, &operands)?;
                self.typing(instruction, &operands, result)
            }
            _ => Ok(()),
        }
    }

    fn annotations(&mut self, op: Op<'c>, annotations: &Annotations<'c>) -> Result<()> {
        annotations.decorations.iter().try_for_each(|it| self.operands(op, it.parameters()))
    }

    fn operands(&mut self, op: Op<'c>, operands: &[Operand<'c>]) -> Result<()> {
        operands.iter().try_for_each(|&operand| match operand {
            Operand::Symbol(symbol) => self
                .symbols
                .op(symbol)
                .map(|_| ())
                .ok_or_else(|| op.error(format!("names {symbol}, which is not defined"))),
            Operand::Type(ty) => self.ty(op, ty),
            Operand::Constant(value) => self.constant(op, value),
            _ => Ok(()),
        })
    }

    fn constant(&mut self, op: Op<'c>, value: ConstantValue<'c>) -> Result<()> {
        let ty = value.ty();
        self.ty(op, ty)?;
        let (ConstantKind::Composite(parts), false) = (value.kind(), has_own_rules(ty)) else {
            return Ok(());
        };
        let wanted =
            length(ty).or_else(|| Some(Struct::of_type(ty, &self.symbols)?.member_count()));
        ensure!(
            wanted.is_none_or(|it| it == parts.len()),
            op,
            "has a constant of type {ty} with {} parts",
            parts.len()
        );
        for (index, part) in parts.into_iter().enumerate() {
            ensure!(
                part_type(ty, Some(index), &self.symbols) == Some(part.ty()),
                op,
                "has a constant of type {ty} whose part {index} cannot be {}",
                part.ty()
            );
            self.constant(op, part)?;
        }
        Ok(())
    }

    /// Checks `ty` and all types inside it, which aliases can nest too deeply for recursion.
    #[inline]
    fn ty(&mut self, op: Op<'c>, ty: Type<'c>) -> Result<()> {
        if self.checked_types.contains(&ty) {
            return Ok(());
        }
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if !self.checked_types.insert(ty) {
                continue;
            }
            let hint =
                if ty.scalar().is_integer() { "; its integers are i1, iN and siN" } else { "" };
            let form = TypeForm::of(ty).ok_or_else(|| {
                op.error(format!("uses {ty}, which is not a type of SPIR-V{hint}"))
            })?;
            super::type_form(&form).map_err(|why| op.error(format!("uses a type that {why}")))?;
            let decorations = form.annotations.decorations.iter().flat_map(|it| it.parameters());
            for &operand in form.operands.iter().chain(decorations) {
                match operand {
                    Operand::Type(inner) => pending.push(inner),
                    Operand::Constant(value) => pending.push(value.ty()),
                    Operand::Symbol(symbol) if form.opcode == Opcode::TypeStruct => {
                        ensure!(
                            self.symbols.get::<Struct>(symbol).is_some(),
                            op,
                            "uses the struct {symbol}, which is not defined"
                        );
                    }
                    _ => self.operands(op, &[operand])?,
                }
            }
        }
        Ok(())
    }
}

/// How many parts a vector, a matrix or an array has, if that is fixed.
pub fn length(ty: Type) -> Option<usize> {
    (ty.as_vector().map(|(lanes, _)| lanes))
        .or_else(|| Some(ty.cast::<MatrixType>()?.columns() as usize))
        .or_else(|| ty.cast::<ArrayType>()?.length()?.as_int()?.try_into().ok())
}

pub fn or_void(ty: Option<Type>) -> String {
    ty.map_or("nothing".to_owned(), |ty| ty.to_string())
}
