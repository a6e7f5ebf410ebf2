//! A quick test that rules out most of the globs that do not match a path.

/// Which bytes, and which pairs of neighbouring bytes, some text has. Each sets one bit, and
/// different ones can share a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sketch {
    bytes: u128,
    pairs: u128,
}

impl Sketch {
    /// Sketches a path, or the plain text of a glob. Slashes and wildcards are left out.
    pub(super) fn of(text: &str) -> Self {
        let mut sketch = Self::default();
        let mut previous: Option<u32> = None;
        for byte in text.bytes() {
            if matches!(byte, b'/' | b'*' | b'?') {
                previous = None;
                continue;
            }
            let byte = u32::from(byte);
            sketch.bytes |= 1_u128 << (byte % u128::BITS);
            if let Some(previous) = previous {
                sketch.pairs |= 1_u128 << ((previous * 37 + byte) % u128::BITS);
            }
            previous = Some(byte);
        }
        sketch
    }

    /// Makes this the sketch of both texts, as if a slash stood between them.
    pub(super) fn add(&mut self, other: Self) {
        self.bytes |= other.bytes;
        self.pairs |= other.pairs;
    }

    /// A glob can match a path only if its sketch is within the path's.
    pub(super) fn is_within(self, other: Self) -> bool {
        self.bytes & !other.bytes == 0 && self.pairs & !other.pairs == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_globs_that_cannot_match_are_ruled_out() {
        let may_match = |glob| Sketch::of(glob).is_within(Sketch::of("/src/café/what?.ts"));

        for glob in ["/**/*.ts", "/s*c/caf?", "/src/**/café", "/*/*/what?.ts"] {
            assert!(may_match(glob), "{glob}");
        }
        for glob in ["/**/*.rs", "/**/1*2*3", "/crs/*"] {
            assert!(!may_match(glob), "{glob}");
        }
    }
}
