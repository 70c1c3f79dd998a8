//! Guesses what a misspelt name should be.

/// Names that are less alike than this are not offered.
const LEAST_LIKENESS: f64 = 0.6;

pub(crate) fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&name, &it.to_lowercase());
    let rated = known.into_iter().map(|it| (likeness(it), it));
    rated.filter(|it| it.0 >= LEAST_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// What to add to a message about an unknown name, which may be nothing.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(name, known).map(|it| format!("; did you mean '{it}'?")).unwrap_or_default()
}
