//! A call of a `dx.op` function.

use shale_define::{Context, Located, Result, Type, Value, data_type, ensure, op};

use crate::{Operation, table::Part};

data_type! {
    /// `%dx.types.Handle`.
    pub struct Handle = "dxil.handle" {}
}

impl Part {
    /// One type, or one for each field of a record.
    pub(crate) fn types<'c>(
        self,
        context: Context<'c>,
        overload: Option<Type<'c>>,
    ) -> Vec<Type<'c>> {
        match self {
            Self::T => Vec::from_iter(overload),
            Self::Int(width) => vec![Type::int(context, width)],
            Self::Real(format) => vec![Type::float(context, format)],
            Self::Handle => vec![*Handle::new(context)],
            Self::Record(_, fields) => flatten(fields, context, overload),
            Self::Row => overload
                .map_or_default(|ty| vec![ty; 128 / ty.width().unwrap_or(32).max(1) as usize]),
        }
    }
}

fn flatten<'c>(parts: &[Part], context: Context<'c>, overload: Option<Type<'c>>) -> Vec<Type<'c>> {
    parts.iter().flat_map(|part| part.types(context, overload)).collect()
}

impl Operation {
    /// The types of the operands and of the results.
    pub fn signature<'c>(
        self,
        context: Context<'c>,
        overload: Option<Type<'c>>,
    ) -> [Vec<Type<'c>>; 2] {
        let entry = self.entry();
        [entry.parameters, entry.result.as_slice()].map(|it| flatten(it, context, overload))
    }

    /// Says why the operation does not have this overload.
    pub fn check(self, overload: Option<Type>) -> Result<(), String> {
        match (self.entry().overloads, overload) {
            ([], None) => Ok(()),
            ([], Some(_)) => Err(format!("DXIL's {self:?} has no overloads")),
            (known, Some(ty)) if known.contains(&ty.to_string().as_str()) => Ok(()),
            (known, _) => Err(format!("DXIL's {self:?} takes only {}", known.join(", "))),
        }
    }
}

op! {
    /// Calls a `dx.op` function. The opcode is left out, and a struct is given or taken as its fields.
    pub struct Call = "dxil.op" {
        operands { arguments: Many<Type> }
        attributes { operation: Operation, overload: Option<Type<'c>> }
        results { values: Many<Type> }
        traits { READS, WRITES }
        syntax "$operation (`<` $overload `>`)? `(` ($arguments `:` type($arguments))? `)`
                `->` `(` type($values) `)`"
    }

    fn verify(self) -> Result<()> {
        let (operation, overload) = (self.operation(), self.overload());
        operation.check(overload).map_err(|why| self.error(why))?;
        let [parameters, results] = operation.signature(self.context(), overload);
        ensure!(self.operands().map(Value::ty).eq(parameters.iter().copied()), self, "needs the operands {parameters:?}");
        ensure!(self.results().map(Value::ty).eq(results.iter().copied()), self, "needs the results {results:?}");
        Ok(())
    }
}
