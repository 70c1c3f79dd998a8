//! Prints the grammar as the Rust tables that `src/grammar` and `src/ops/views.rs` include.

use crate::model::{Grammar, Instruction, Needs, Slot};

pub fn instructions(grammar: &Grammar) -> String {
    let all = || grammar.instructions.iter().enumerate();
    let forms = lines(all().map(|(_, it)| form(grammar, it)));
    let sets = lines(grammar.sets.iter().map(|set| format!("{:?},", set.import)));

    let core = || all().filter(|(_, it)| it.set.is_none());
    let mut by_number =
        vec![u16::MAX; core().map(|(_, it)| it.number as usize + 1).max().unwrap_or(0)];
    for (index, it) in core() {
        by_number[it.number as usize] = index as u16;
    }
    let count = grammar.instructions.len();
    let mut by_name: Vec<_> = all().map(|(index, _)| index).collect();
    by_name.sort_by_key(|&index| grammar.full_name(&grammar.instructions[index]));

    let constants = lines(all().map(|(index, it)| {
        let name = grammar.full_name(it);
        format!("/// `spv.{name}`\npub const {}: Self = Self({index});", name.replace('.', "_"))
    }));
    let set_constants = lines(grammar.sets.iter().enumerate().map(|(index, set)| {
        let name = set.import.replace('.', "_").to_uppercase();
        format!("/// `{}`\npub const {name}: Self = Self({index});", set.import)
    }));
    format!(
        "static FORMS: &[Form] = &[{forms}];
        static SETS: &[&str] = &[{sets}];
        static CORE_BY_NUMBER: &[u16] = &{by_number:?};
        const COUNT: usize = {count};
        static BY_NAME: &[u16] = &{by_name:?};
        #[allow(non_upper_case_globals)] impl Opcode {{ {constants} }}
        impl Set {{ {set_constants} }}"
    )
}

fn form(grammar: &Grammar, it: &Instruction) -> String {
    let leading = it.slots.iter().take_while(|slot| slot.kind.starts_with("IdResult")).count();
    let yields = if it.set.is_some() { "Value" } else { ["Nothing", "Id", "Value"][leading] };
    let mut operands = it.slots[leading..].to_vec();
    // Later revisions of a non-semantic set may append operands.
    let may_grow = it.set.is_some_and(|set| grammar.sets[set].import.starts_with("NonSemantic."));
    if may_grow && operands.last().is_none_or(|slot| slot.count != "Any") {
        operands.push(Slot { kind: "IdRef".to_owned(), count: "Any" });
    }
    format!(
        "Form {{ op_name: \"spv.{}\", set: {}, number: {}, yields: Yields::{yields}, slots: {}, needs: {}, has_op: {} }},",
        grammar.full_name(it),
        it.set.map_or("None".to_owned(), |set| format!("Some(Set({set}))")),
        it.number,
        slots(grammar, &operands),
        needs(grammar, &it.needs),
        it.has_op,
    )
}

pub fn enums(grammar: &Grammar) -> String {
    let variants =
        lines(grammar.enums.iter().map(|it| format!("/// [`spirv::{0}`]\n{0},", it.name)));
    let tables = lines(grammar.enums.iter().map(|known| {
        let enumerants = lines(known.enumerants.iter().map(|it| {
            format!(
                "Enumerant {{ name: {:?}, value: {}, parameters: {}, needs: {} }},",
                it.name,
                it.value,
                slots(grammar, &it.parameters),
                needs(grammar, &it.needs)
            )
        }));
        format!("Table {{ is_mask: {}, enumerants: &[{enumerants}] }},", known.is_mask)
    }));
    let words = lines(grammar.enums.iter().map(|it| {
        let word = if it.is_mask { "self.bits()" } else { "self as u32" };
        format!("impl Word for spirv::{} {{ fn word(self) -> u32 {{ {word} }} }}", it.name)
    }));
    format!(
        "/// One of the grammar's enums or masks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub enum Enum {{ {variants} }}
        static TABLES: &[Table] = &[{tables}];
        {words}"
    )
}

/// An alias of `Typed` for each core and each GLSL.std.450 instruction.
pub fn views(grammar: &Grammar) -> String {
    let aliases = |set| {
        let all = grammar.instructions.iter().enumerate();
        let wanted = all.filter(|(_, it)| it.set == set && it.has_op);
        lines(wanted.map(|(index, it)| {
            let name = grammar.full_name(it);
            format!("/// A `spv.{name}` op.\npub type {}<'c> = super::Typed<'c, {index}>;", it.name)
        }))
    };
    format!(
        "/// Views of the core instructions.\npub mod core {{ {} }}
        /// Views of the GLSL.std.450 instructions.\npub mod gl {{ {} }}",
        aliases(None),
        aliases(Some(0))
    )
}

fn slots(grammar: &Grammar, slots: &[Slot]) -> String {
    let slot = |slot: &Slot| {
        let kind = match slot.kind.as_str() {
            "IdRef" | "PairIdRefIdRef" => "Id".to_owned(),
            "IdScope" => "EnumId(Enum::Scope)".to_owned(),
            "IdMemorySemantics" => "EnumId(Enum::MemorySemantics)".to_owned(),
            "LiteralString" => "String".to_owned(),
            "LiteralContextDependentNumber" => "Number".to_owned(),
            "LiteralExtInstInteger" | "LiteralSpecConstantOpInteger" => "Opcode".to_owned(),
            "Import" => "Import".to_owned(),
            name if grammar.enums.iter().any(|it| it.name == name) => format!("Enum(Enum::{name})"),
            _ => "Integer".to_owned(),
        };
        format!("Slot {{ kind: Kind::{kind}, count: Count::{} }},", slot.count)
    };
    format!("&[{}]", slots.iter().map(slot).collect::<String>())
}

fn needs(grammar: &Grammar, needs: &Needs) -> String {
    let known = grammar.enums.iter().find(|it| it.name == "Capability").expect("a core enum");
    let value = |name: &String| {
        let found = known.enumerants.iter().find(|it| it.name == *name);
        found.unwrap_or_else(|| panic!("no capability is called {name}")).value
    };
    let capabilities: Vec<_> = needs.capabilities.iter().map(value).collect();
    let since = needs.since.or(needs.extensions.is_empty().then_some(0));
    format!(
        "Needs {{ capabilities: &{capabilities:?}, extensions: &{:?}, since: {} }}",
        needs.extensions,
        since.map_or("None".to_owned(), |minor| format!("Some(Version::v1({minor}))")),
    )
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("\n{line}")).collect()
}
