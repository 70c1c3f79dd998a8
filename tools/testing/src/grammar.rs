//! Random programs from a grammar.
//!
//! A grammar is rules, each a name in the first column and then one indented line for each choice.
//! In a choice, `$name` stands for a rule and `$12` for a number below 12. The first choice of each
//! rule must lead to an end, since it is taken once the depth is used up.

use std::collections::HashMap;

pub struct Grammar<'t>(HashMap<&'t str, Vec<&'t str>>);

impl<'t> Grammar<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut rules, mut name) = (HashMap::<_, Vec<_>>::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                Some(choice) => rules.entry(name).or_default().push(choice),
                None => name = line,
            }
        }
        Self(rules)
    }

    /// `text` with its `$` names expanded. The same seed gives the same result.
    pub fn expand(&self, text: &str, depth: u32, seed: u64) -> String {
        let mut out = String::new();
        self.append(text, depth, &mut fastrand::Rng::with_seed(seed), &mut out);
        out
    }

    fn append(&self, text: &str, depth: u32, random: &mut fastrand::Rng, out: &mut String) {
        let mut parts = text.split('$');
        out.extend(parts.next());
        for part in parts {
            let is_number = part.starts_with(|it: char| it.is_ascii_digit());
            let ends =
                |it: char| if is_number { !it.is_ascii_digit() } else { !it.is_ascii_lowercase() };
            let (name, rest) = part.split_at(part.find(ends).unwrap_or(part.len()));
            match name.parse::<u32>() {
                Ok(bound) => *out += &random.u32(..bound).to_string(),
                Err(_) => {
                    let choices = &self.0[name];
                    let choice = if depth == 0 { 0 } else { random.usize(..choices.len()) };
                    self.append(choices[choice], depth.saturating_sub(1), random, out);
                }
            }
            *out += rest;
        }
    }
}
