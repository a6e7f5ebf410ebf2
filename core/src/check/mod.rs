//! Judges a finished change by what it leaves out.

mod unmet;

pub use self::unmet::{Unmet, unmet};
