//! LLVM reads the numbers of some target types without looking whether they are there, and does so
//! while it parses. So the text is checked first.

use shale_define::{Located, Position, Result};

const KEYWORD: &str = "target";

/// Those types, and how many numbers each needs.
const NUMBERS: [(&str, usize); 3] = [("spirv.Padding", 1), ("dx.Padding", 1), ("spirv.Type", 3)];

/// How many numbers end the parameters that `text` starts with.
fn count_numbers(text: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth < 0
    });
    let is_number = |word: &&str| word.trim().parse::<u32>().is_ok();
    end.map_or(0, |end| text[..end].rsplit(',').take_while(is_number).count())
}

pub fn check(text: &str, file: &str) -> Result<()> {
    for at in memchr::memmem::find_iter(text.as_bytes(), KEYWORD) {
        let rest = ['(', '"'].into_iter().try_fold(&text[at + KEYWORD.len()..], |rest, sign| {
            rest.trim_start().strip_prefix(sign)
        });
        let Some((name, parameters)) = rest.and_then(|it| it.split_once('"')) else { continue };
        let Some(&(_, needed)) = NUMBERS.iter().find(|it| it.0 == name) else { continue };
        let before = || text[..at].rsplit('\n').next().unwrap_or_default();
        if count_numbers(parameters) < needed && !before().contains(';') {
            let line = text[..at].matches('\n').count() as u32 + 1;
            let place = Position { file: file.to_owned(), line, column: before().len() as u32 + 1 };
            let numbers =
                if needed == 1 { "a number".to_owned() } else { format!("{needed} numbers") };
            return Err(place.error(format!("the type {name} needs {numbers}")));
        }
    }
    Ok(())
}
