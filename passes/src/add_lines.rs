//! Source lines for debuggers, from the locations of ops.

use rustc_hash::FxHashMap;
use shale_define::{Builder, Module, Pass, Result, SymbolTable};
use shale_spv::{self as spv, Operand, operands, spirv::Op};

pub static PASS: Pass = Pass {
    name: "spv-add-lines",
    summary: "Put an OpLine wherever the source line of an instruction changes",
    options: &[],
    run: |root, _| run(root),
};

fn run(root: &Module) -> Result<()> {
    for module in spv::Module::all_in(root) {
        let (mut symbols, mut files) = (SymbolTable::new(*module), FxHashMap::default());
        let functions = Vec::from_iter(module.all::<spv::Function>());
        // The locations of a function that has lines came from those.
        let lacks_lines = |it: &&spv::Function| !it.region(0).ops().any(|op| op.is::<spv::Line>());
        for block in
            functions.iter().filter(lacks_lines).flat_map(|function| function.region(0).blocks())
        {
            let mut last = None;
            for op in block.ops().filter(|&op| spv::Instruction::of(op).is_some()) {
                let Some((file, line, column)) = op.location().unnamed().as_file() else {
                    continue;
                };
                if line == 0 || last.replace((file, line)) == Some((file, line)) {
                    continue;
                }
                let name = *files.entry(file).or_insert_with(|| {
                    let (symbol, builder) =
                        (symbols.fresh(root.context(), "file"), Builder::before(*functions[0]));
                    spv::Global::build(&builder, symbol, Op::String, None, [Operand::String(file)])
                        .symbol()
                });
                spv::emit(
                    &Builder::before(op),
                    Op::Line,
                    None,
                    operands![name, Operand::Literal(line), Operand::Literal(column)],
                );
            }
        }
    }
    Ok(())
}
