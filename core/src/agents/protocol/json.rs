//! Parses JSON as JavaScript writes it.
//!
//! A JavaScript string can hold half a surrogate pair, such as an emoji that was cut in two, and
//! then its JSON has an escape such as `\ud83d` alone. `serde_json` refuses that, which would let a
//! forbidden edit through.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use serde::de::DeserializeOwned;

const LEADING_HALVES: Range<u16> = 0xD800..0xDC00;
const TRAILING_HALVES: Range<u16> = 0xDC00..0xE000;
const REPLACEMENT: &[u8] = br"\ufffd";

/// Parses the first value in `input`, with U+FFFD for each half of a pair that stands alone.
pub(in crate::agents) fn parse_json<T: DeserializeOwned>(
    input: impl BufRead,
) -> serde_json::Result<T> {
    let mended = BufReader::new(Mended {
        input,
        ready: VecDeque::new(),
    });
    T::deserialize(&mut serde_json::Deserializer::from_reader(mended))
}

/// Passes JSON on, mending its escapes. It looks ahead only inside a string, where more must come.
struct Mended<R> {
    input: R,
    ready: VecDeque<u8>,
}

impl<R: BufRead> Read for Mended<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() {
            let available = self.input.fill_buf()?;
            let plain = available.iter().take_while(|byte| **byte != b'\\').count();
            self.ready.extend(&available[..plain]);
            self.input.consume(plain);
            if plain == 0 {
                self.mend_escapes()?;
            }
        }
        self.ready.read(output)
    }
}

impl<R: BufRead> Mended<R> {
    /// Passes on the next escape, and after a leading half also those that follow it.
    fn mend_escapes(&mut self) -> io::Result<()> {
        let mut escape = self.take_escape()?;
        while is_among(&escape, LEADING_HALVES) {
            let next = self.take_escape()?;
            if is_among(&next, TRAILING_HALVES) {
                self.ready.extend(escape.iter().chain(&next));
                return Ok(());
            }
            self.ready.extend(REPLACEMENT);
            escape = next;
        }
        if is_among(&escape, TRAILING_HALVES) {
            self.ready.extend(REPLACEMENT);
        } else {
            self.ready.extend(escape);
        }
        Ok(())
    }

    /// Returns nothing unless an escape comes next.
    fn take_escape(&mut self) -> io::Result<Vec<u8>> {
        let mut escape = Vec::new();
        if self.input.fill_buf()?.starts_with(b"\\") {
            self.input.by_ref().take(2).read_to_end(&mut escape)?;
        }
        if escape == br"\u" {
            self.input.by_ref().take(4).read_to_end(&mut escape)?;
        }
        Ok(escape)
    }
}

fn is_among(escape: &[u8], units: Range<u16>) -> bool {
    let Some(Ok(digits)) = escape.strip_prefix(br"\u").map(str::from_utf8) else {
        return false;
    };
    u16::from_str_radix(digits, 16).is_ok_and(|unit| units.contains(&unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_half_that_stands_alone_is_replaced() {
        for (json, text) in [
            (r#""a\ud83d""#, "a\u{FFFD}"),
            (r#""\uDE00b""#, "\u{FFFD}b"),
            (r#""\ud83d\n\u0041""#, "\u{FFFD}\nA"),
            (r#""\ud83d\ud83d\ude00\ude00""#, "\u{FFFD}\u{1F600}\u{FFFD}"),
            (r#""\\ud83d \"""#, "\\ud83d \""),
        ] {
            // A pipe can deliver an escape in pieces.
            for capacity in [1, 3, 100] {
                let input = BufReader::with_capacity(capacity, json.as_bytes());
                assert_eq!(parse_json::<String>(input).unwrap(), text);
            }
        }
        assert!(parse_json::<String>(&br#""\ud8"#[..]).is_err());
    }
}
