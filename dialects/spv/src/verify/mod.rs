//! The verifier. It catches the slips of a pattern or of someone editing text, and refuses nothing
//! that spirv-val accepts.
//!
//! | File | Checks |
//! | --- | --- |
//! | `operands` | that operands are as many, and of the kinds, that the grammar says |
//! | `typing` | the types of common instructions |
//! | `scope` | that ops stand in the right place, and that the symbols which they name exist |
//! | `linked` | the types of calls and of indexing, which depend on symbols |
//! | `structure` | merge blocks, continue targets and back edges |

mod linked;
mod operands;
mod scope;
mod structure;
mod typing;

pub(crate) use operands::{annotations, type_form};
pub(crate) use scope::module;

use crate::grammar::{Opcode, Yields};
use crate::ops::branch::{CASES, CONTINUE, CONTROL, MERGE, WEIGHTS};
use crate::ops::{constant, label};
use crate::{Annotations, AnyBranch, ConstantValue, Global, Instruction, Operands};
use shale_define::{Attribute, Located, Op, Result, ensure};

pub(crate) fn counts(op: Op, operands: usize, results: usize, regions: usize) -> Result<()> {
    ensure!(
        op.operand_count() == operands,
        op,
        "takes {operands} values, not {}",
        op.operand_count()
    );
    ensure!(op.result_count() == results, op, "must have {results} results");
    ensure!(op.region_count() == regions, op, "must have {regions} regions");
    Ok(())
}

pub(crate) fn annotations_of(op: Op) -> Result<()> {
    let found = Annotations::from_entries(op.attributes())
        .ok_or_else(|| op.error("has a malformed name or decorations"))?;
    annotations(&found).map_err(|why| op.error(why))
}

pub(crate) fn instruction(instruction: Instruction) -> Result<()> {
    let (op, opcode) = (*instruction, instruction.opcode());
    match opcode {
        Opcode::Constant => {
            counts(op, 0, 1, 0)?;
            let matches = op
                .get(constant::VALUE)
                .is_some_and(|value: ConstantValue| value.ty() == op.result(0).ty());
            ensure!(matches, op, "needs a value of its result's type");
            Ok(())
        }
        Opcode::Label => {
            counts(op, 0, 0, 0)?;
            ensure!(label::text(op).is_some(), op, "needs a label");
            annotations_of(op)
        }
        Opcode::Phi => {
            counts(op, 1, 0, 0)?;
            let owner = op.operand(0).as_argument().map(|(block, _)| block);
            ensure!(
                owner.is_some() && owner == op.block(),
                op,
                "must describe an argument of its own block"
            );
            annotations_of(op)
        }
        _ if let Some(found) = AnyBranch::from_instruction(instruction) => branch(found),
        _ => op.check_shape(ordinary),
    }
}

fn ordinary(op: Op) -> Result<()> {
    let instruction = Instruction::of(op).expect("it has an opcode");
    let (opcode, result) = (instruction.opcode(), op.results().next());
    ensure!(op.region_count() == 0, op, "takes no regions");
    ensure!(
        op.result_count() <= usize::from(opcode.yields() == Yields::Value),
        op,
        "has too many results"
    );
    let must_yield = opcode.is_pure()
        || opcode.is_variable()
        || matches!(opcode, Opcode::Load | Opcode::SampledImage);
    ensure!(result.is_some() || !must_yield, op, "must have a result");

    let operands = instruction.try_operands().ok_or_else(|| op.error("has malformed operands"))?;
    operands::fit(&operands, opcode.cursor()).map_err(|why| op.error(why))?;
    typing::check(opcode, result.map(|it| it.ty()), &operands).map_err(|why| op.error(why))?;
    if op.attributes().is_empty() {
        return Ok(());
    }
    ensure!(
        opcode.yields() != Yields::Nothing || Annotations::of(op).is_empty(),
        op,
        "has no id to name or decorate"
    );
    annotations_of(op)
}

pub(crate) fn global(global: Global, opcode: Opcode, operands: Option<Operands>) -> Result<()> {
    let operands = operands.ok_or_else(|| global.error("has malformed operands"))?;
    operands::fit(&operands, opcode.cursor()).map_err(|why| global.error(why))?;
    match global.ty() {
        Some(_) => ensure!(
            opcode.yields() == Yields::Value,
            global,
            "cannot have a type, as Op{opcode} has none"
        ),
        None => {
            ensure!(opcode.yields() == Yields::Id || opcode.is_extended(), global, "needs a type")
        }
    }
    typing::check(opcode, global.ty(), &operands).map_err(|why| global.error(why))?;
    annotations_of(*global)
}

fn branch(branch: AnyBranch) -> Result<()> {
    let (opcode, edges) = (branch.opcode(), branch.successor_count());
    let wanted = match opcode {
        Opcode::Branch => 1,
        Opcode::BranchConditional => 2,
        _ => 1 + branch.cases().len(),
    };
    ensure!(edges == wanted, branch, "must have {wanted} successors, not {edges}");
    let passed: usize = branch.successors().map(|block| block.argument_count()).sum();
    counts(*branch, passed + usize::from(opcode != Opcode::Branch), 0, 0)?;
    match (opcode, branch.selector().map(|it| it.ty())) {
        (Opcode::BranchConditional, Some(ty)) => {
            ensure!(ty.is_bool(), branch, "needs a condition of type i1, not {ty}")
        }
        (_, Some(ty)) => {
            let is_integer =
                ty.is_integer() && ty.width().is_some_and(|width| (2..=64).contains(&width));
            ensure!(is_integer, branch, "needs an integer selector, not {ty}");
        }
        (_, None) => {}
    }
    if branch.attributes().is_empty() {
        return Ok(());
    }
    let has_cases = branch.attribute(CASES).map(|it| Attribute::as_i64s(it).is_some());
    ensure!(
        has_cases.is_none_or(|is_list| is_list && opcode == Opcode::Switch),
        branch,
        "has malformed cases"
    );
    let weights_fit = opcode == Opcode::BranchConditional && branch.weights().len() == 2;
    ensure!(
        weights_fit || branch.attribute(WEIGHTS).is_none(),
        branch,
        "takes one weight for each of two edges"
    );
    let Some(merge) = branch.merge() else {
        let is_absent =
            [MERGE, CONTINUE, CONTROL].iter().all(|name| branch.attribute(name).is_none());
        ensure!(is_absent, branch, "has a malformed merge");
        return Ok(());
    };
    match (opcode, merge.continue_target) {
        (Opcode::Branch, None) => {
            Err(branch.error("cannot begin a selection; a loop also needs 'continue'"))
        }
        (Opcode::Switch, Some(_)) => Err(branch.error("cannot begin a loop")),
        _ => operands::fit(&merge.control, merge.cursor()).map_err(|why| branch.error(why)),
    }
}
