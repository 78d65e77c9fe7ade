//! Compares words as Azure does, without regard to case.

/// Equality as Azure has it for keys, names and enum values.
pub fn same_word(left: &str, right: &str) -> bool {
    left.eq_ignore_ascii_case(right)
        || (!left.is_ascii() && left.to_lowercase() == right.to_lowercase())
}

/// Text without case or spaces: `West US` is `westus`.
pub fn folded(text: &str) -> String {
    let mut folded = text.to_lowercase();
    if !folded.bytes().all(|it| it.is_ascii_graphic()) {
        folded.retain(|c| !c.is_whitespace());
    }
    folded
}

/// Whether `word` is among `words`, in any case.
pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}
