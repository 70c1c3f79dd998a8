//! Applies `additions.txt`, whose first lines give its format.

use crate::model::{Enumerant, Grammar, Instruction, Needs, Slot};

pub fn apply(grammar: &mut Grammar, text: &str) {
    // An indented line continues the one before.
    let text = text.replace("\n  ", " ");
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (entry, needs) = line.split_once(" needs ").unwrap_or((line, ""));
        match entry.split_whitespace().collect::<Vec<_>>()[..] {
            ["since", version, table, ref names @ ..] => {
                let minor = version.strip_prefix("1.").and_then(|it| it.parse().ok());
                for name in names {
                    needs_of(grammar, table, name).since = Some(minor.expect("a version"));
                }
            }
            ["no-op", ref names @ ..] => {
                names.iter().for_each(|name| grammar.core_mut(name).has_op = false);
            }
            [table, name, number, ref operands @ ..] => {
                let number = number.parse().expect("a number");
                let slots = operands.iter().map(|it| slot(it)).collect();
                define(grammar, table, name, number, slots, parse_needs(needs));
            }
            _ => panic!("cannot read `{line}`"),
        }
    }
}

fn define(
    grammar: &mut Grammar,
    table: &str,
    name: &str,
    number: u32,
    slots: Vec<Slot>,
    needs: Needs,
) {
    let name = name.to_owned();
    let set = grammar.sets.iter().position(|set| set.prefix == table);
    if table == "Op" || set.is_some() {
        grammar.instructions.retain(|it| (it.set, it.number) != (set, number));
        grammar.instructions.push(Instruction { name, set, number, slots, needs, has_op: true });
    } else {
        let enumerants = &mut grammar.enum_mut(table).enumerants;
        enumerants.retain(|it| it.value != number);
        enumerants.push(Enumerant { name, value: number, parameters: slots, needs });
    }
}

fn needs_of<'g>(grammar: &'g mut Grammar, table: &str, name: &str) -> &'g mut Needs {
    if table == "Op" {
        return &mut grammar.core_mut(name).needs;
    }
    let found = grammar.enum_mut(table).enumerants.iter_mut().find(|it| it.name == name);
    &mut found.unwrap_or_else(|| panic!("{table} has no {name}")).needs
}

fn slot(word: &str) -> Slot {
    let count = match word.chars().last() {
        Some('?') => "Optional",
        Some('*') => "Any",
        _ => "One",
    };
    let kind = match word.trim_end_matches(['?', '*']) {
        "type" => "IdResultType",
        "result" => "IdResult",
        "id" => "IdRef",
        "integer" => "LiteralInteger",
        other => other,
    };
    Slot { kind: kind.to_owned(), count }
}

fn parse_needs(words: &str) -> Needs {
    let words = words.split_whitespace().map(str::to_owned);
    let (extensions, capabilities) = words.partition(|word| word.starts_with("SPV_"));
    Needs { capabilities, extensions, since: None }
}
