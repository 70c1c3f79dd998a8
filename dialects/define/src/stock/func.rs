//! `func`.

use crate::{Block, List, Symbol, SymbolName, Type, op};

op! {
    pub struct Func = "func.func" {
        attributes { sym_name: SymbolName<'c>, function_type: Type<'c> }
        regions { blocks }
    }

    pub fn symbol(self) -> Symbol<'c> {
        self.sym_name().0
    }

    /// The types of the parameters and of the results.
    pub fn signature(self) -> (List<Type<'c>>, List<Type<'c>>) {
        self.function_type().as_function().unwrap_or_default()
    }

    /// Gives a declaration its first block, with an argument for each parameter.
    pub fn add_entry(self) -> Block<'c> {
        let entry = self.blocks().add_block();
        for ty in self.signature().0 {
            entry.add_argument(ty, self.location());
        }
        entry
    }

    pub struct Call = "func.call" {
        operands { arguments: Many<Type> }
        attributes { callee: Symbol<'c> }
        results { values: Many<Type> }
    }

    pub struct Return = "func.return" {
        operands { values: Many<Type> }
    }
}
