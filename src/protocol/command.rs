//! From a line to what it asks for.

use super::{Line, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Blank,
    Number(i64),
    Help,
    Score,
    Resign,
    Quit,
    Candies,
    /// Not understood. It is a command so that it gets a reply and a prompt like any other.
    Invalid(Refusal),
}

impl Command {
    pub(crate) fn parse(line: &Line) -> Self {
        line.text().and_then(parse).unwrap_or_else(Self::Invalid)
    }
}

fn parse(text: &str) -> Result<Command, Refusal> {
    if let Some(number) = number(text) {
        return Ok(Command::Number(number));
    }
    Ok(match text.to_ascii_lowercase().as_str() {
        "" => Command::Blank,
        "help" | "?" => Command::Help,
        "score" => Command::Score,
        "resign" => Command::Resign,
        "quit" | "exit" | "q" => Command::Quit,
        "candies" => Command::Candies,
        _ => return Err(Refusal::UnknownCommand),
    })
}

/// A whole number in ASCII or full-width digits. It saturates, so any length keeps its sign.
fn number(text: &str) -> Option<i64> {
    let (sign, digits) = match text.strip_prefix(['-', '－', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix(['+', '＋']).unwrap_or(text)),
    };
    let mut value: Option<i64> = None;
    for c in digits.chars() {
        let digit = match c {
            '0'..='9' => c as i64 - '0' as i64,
            '０'..='９' => c as i64 - '０' as i64,
            _ => return None,
        };
        value = Some(value.unwrap_or(0).saturating_mul(10).saturating_add(digit));
    }
    value.map(|value| sign * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_whole_and_decimal() {
        for seven in ["7", "+7", "07", "７", "＋０７"] {
            assert_eq!(number(seven), Some(7), "{seven}");
        }
        for other in [
            "", "+", "-", "7.0", "1e1", "seven", "0x7", "1 0", "+-7", "²",
        ] {
            assert_eq!(number(other), None, "{other}");
        }
    }

    #[test]
    fn huge_numbers_keep_their_sign() {
        let digits = "9".repeat(255);
        assert_eq!(number(&digits), Some(i64::MAX));
        assert_eq!(number(&format!("-{digits}")), Some(-i64::MAX));
    }
}
