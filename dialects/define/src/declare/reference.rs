//! A dialect's reference page, in Markdown.

use crate::{Dialect, Traits};

/// What the page says of one op, type or attribute.
#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub docs: String,
    pub syntax: String,
    /// Each field's name, its role, what it may be, and what it means.
    pub fields: Vec<[String; 4]>,
}

impl Reference {
    fn section(&self, name: &str, traits: Traits) -> String {
        let mut parts = vec![format!("### `{name}`"), self.docs.trim().to_owned()];
        if !self.syntax.is_empty() {
            parts.push(format!("```\n{name} {}\n```", self.syntax));
        }
        if !self.fields.is_empty() {
            let row = |[name, role, kind, docs]: &[String; 4]| {
                format!("\n| `{name}` | {role} | {kind} | {} |", docs.trim().replace('\n', " "))
            };
            parts.push(format!(
                "| Field | Role | Kind | Meaning |\n| --- | --- | --- | --- |{}",
                String::from_iter(self.fields.iter().map(row))
            ));
        }
        let shown = traits - Traits::NAMES - Traits::SYMBOL_USER - Traits::CHECKS_SYMBOLS;
        let traits: Vec<_> =
            shown.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect();
        if !traits.is_empty() {
            parts.push(format!("Traits: {}.", traits.join(", ")));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

impl Dialect {
    pub fn reference_page(&self) -> String {
        let data = |sigil: char, list: fn() -> Vec<&'static crate::DataDef>| {
            Vec::from_iter(list().iter().map(|it| {
                it.behavior.reference().section(&format!("{sigil}{}", it.name), Traits::empty())
            }))
        };
        let ops = (self.ops)()
            .iter()
            .map(|op| op.behavior.reference().section(op.name, op.traits))
            .collect();
        let mut parts = vec![format!("# The `{}` dialect", self.name), self.summary.to_owned()];
        parts.push("This page is generated from the dialect's declarations.".to_owned());
        for (title, sections) in [
            ("Types", data('!', self.types)),
            ("Attributes", data('#', self.attributes)),
            ("Ops", ops),
        ] {
            if !sections.is_empty() {
                parts.push(format!("## {title}"));
                parts.extend(sections);
            }
        }
        parts.join("\n\n") + "\n"
    }
}
