//! Calls of `dx.op` functions, and the declarations that they need.

use std::collections::{BTreeMap, BTreeSet};

use shale_define::{Type, Value};

use super::{
    function::Body,
    spelling::{self, HANDLE, Spelt},
};
use crate::{Call, Effect, table::Part};

/// By [`Effect`], whose number is also that of the attribute group.
const ATTRIBUTES: [&str; 4] =
    ["nounwind memory(none)", "nounwind memory(read)", "nounwind", "convergent nounwind"];

#[derive(Default)]
pub struct Declarations {
    records: BTreeMap<String, String>,
    functions: BTreeSet<String>,
    effects: BTreeSet<Effect>,
}

impl Declarations {
    pub fn types(&self) -> String {
        let records =
            self.records.iter().map(|(name, fields)| format!("{name} = type {{ {fields} }}\n"));
        format!("{HANDLE} = type {{ ptr }}\n{}", String::from_iter(records))
    }

    pub fn functions(&self) -> String {
        self.functions.iter().map(String::as_str).collect()
    }

    pub fn attributes(&self) -> String {
        let groups = self.effects.iter().map(|&effect| effect as usize);
        groups.map(|group| format!("attributes #{group} = {{ {} }}\n", ATTRIBUTES[group])).collect()
    }

    /// The type of a parameter or a result, which is declared if it is a struct.
    fn ty(&mut self, part: Part, types: &[Type]) -> Spelt {
        let name = match part {
            Part::Record(name, [Part::T, ..]) => format!("%dx.types.{name}.{}", types[0]),
            Part::Record(name, _) => format!("%dx.types.{name}"),
            Part::Row if types.len() == 8 => format!("%dx.types.CBufRet.{}.8", types[0]),
            Part::Row => format!("%dx.types.CBufRet.{}", types[0]),
            _ => return spelling::ty(types[0]),
        };
        let fields: Vec<_> = types.iter().map(|&it| spelling::ty(it)).collect::<Result<_, _>>()?;
        self.records.insert(name.clone(), fields.join(", "));
        Ok(name)
    }
}

impl<'c> Body<'_, 'c> {
    pub fn operation(&mut self, call: Call<'c>) -> Result<(), String> {
        let (entry, overload) = (call.operation().entry(), call.overload());
        let (mut parameters, mut arguments) =
            (vec!["i32".to_owned()], vec![format!("i32 {}", entry.opcode)]);
        let mut operands = call.operands();
        for &part in entry.parameters {
            let types = part.types(call.context(), overload);
            let given: Vec<Value> = operands.by_ref().take(types.len()).collect();
            let ty = self.declarations.ty(part, &types)?;
            arguments.push(match part {
                Part::Record(..) if given.iter().any(|it| it.constant().is_none()) => {
                    return Err(format!("needs constants for its {ty}"));
                }
                Part::Record(..) => format!("{ty} {{ {} }}", self.list(given)?),
                _ => self.list(given)?,
            });
            parameters.push(ty);
        }
        let result = match entry.result {
            Some(part) => self.declarations.ty(part, &part.types(call.context(), overload))?,
            None => "void".to_owned(),
        };
        let suffix = overload.map_or_default(|ty| format!(".{ty}"));
        let callee = format!("{result} @dx.op.{}{suffix}", entry.class);
        // Operations that share a function differ in their effects, so each call states its own.
        self.declarations
            .functions
            .insert(format!("declare {callee}({})\n", parameters.join(", ")));
        self.declarations.effects.insert(entry.effect);
        let text = format!("call {callee}({}) #{}", arguments.join(", "), entry.effect as usize);
        if call.result_count() <= 1 {
            return self.define(*call, &text);
        }
        let record = self.temporary(&text);
        for (field, value) in call.results().enumerate().filter(|(_, it)| it.is_used()) {
            self.line(&format!("{} = extractvalue {result} {record}, {field}", self.name(value)?));
        }
        Ok(())
    }
}
