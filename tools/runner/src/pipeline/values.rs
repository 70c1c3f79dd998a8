//! The lists of numbers under `Data`.
//!
//! What a number means depends on a `Format` that may come later in the file, and YAML's own
//! reading loses the sign of `-0`. So only the position is kept, and the text is read afterwards.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use super::{Format, PipelineError, Problem};

pub enum Values {
    Scalar,
    List(Vec<Spanned<Values>>),
}

/// The items of a list.
pub fn items(values: &Spanned<Values>) -> Result<&[Spanned<Values>], PipelineError> {
    match &values.value {
        Values::List(items) => Ok(items),
        Values::Scalar => Err(Problem::NotAList.at(values)),
    }
}

/// The bytes of a list of numbers, whose text is in `source`.
pub fn encode(
    values: &Spanned<Values>,
    format: Format,
    source: &str,
) -> Result<Vec<u8>, PipelineError> {
    let mut bytes = Vec::new();
    for item in items(values)? {
        if let Values::List(_) = item.value {
            return Err(Problem::NestedList.at(item));
        }
        let text = text_of(item, source).unwrap_or_default();
        bytes.extend(encode_one(text, format).map_err(|problem| problem.at(item))?);
    }
    Ok(bytes)
}

pub fn encode_one(text: &str, format: Format) -> Result<Vec<u8>, Problem> {
    format.encode(text).ok_or_else(|| Problem::BadValue { text: text.to_owned(), format })
}

fn text_of<'a>(scalar: &Spanned<Values>, source: &'a str) -> Option<&'a str> {
    let span = scalar.defined.span();
    let (start, length) = (span.byte_offset()? as usize, span.byte_len()? as usize);
    Some(source.get(start..start + length)?.trim_matches(['"', '\'']))
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValuesVisitor)
    }
}

struct ValuesVisitor;

macro_rules! visit_scalars {
    ($($method:ident($ty:ty)),*) => {$(
        fn $method<E>(self, _: $ty) -> Result<Values, E> {
            Ok(Values::Scalar)
        }
    )*};
}

impl<'de> Visitor<'de> for ValuesVisitor {
    type Value = Values;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Values, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Values::List)
    }

    visit_scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );
}
