//! User-facing text. Each crate declares its Fluent file with [`catalogue!`](crate::catalogue) and reads it
//! with [`t!`](crate::t).

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::memoizer::MemoizerKind;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// Declares the calling crate's message file, by its name under `locales/en`.
#[macro_export]
macro_rules! catalogue {
    ($file:literal) => {
        static CATALOGUE: std::sync::LazyLock<$crate::messages::Catalogue> = std::sync::LazyLock::new(|| {
            $crate::messages::Catalogue::new(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../locales/en/",
                $file
            )))
        });
    };
}

/// Formats a message of the calling crate: `t!("items-count", count = 3)`.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each crate has a catalogue of its own")]
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        crate::CATALOGUE.format($key, &[$((stringify!($name), &$value)),*])
    };
}

pub struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    pub fn new(source: &str) -> Self {
        let english = "en".parse::<unic_langid::LanguageIdentifier>().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![english]);
        // Isolation marks would reach terminals and agents as noise.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(group_digits));
        let (Ok(resource) | Err((resource, _))) = FluentResource::try_new(source.to_owned());
        bundle.add_resource_overriding(resource);
        Self(bundle)
    }

    /// A missing message shows as its key, which is better than failing the action that it describes.
    pub fn format(&self, key: &str, arguments: &[(&'static str, &dyn Argument)]) -> String {
        self.find(key, arguments).unwrap_or_else(|| key.to_owned())
    }

    /// Looks up `message` or `message.attribute`.
    pub fn find(&self, key: &str, arguments: &[(&'static str, &dyn Argument)]) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((message, attribute)) => self.0.get_message(message)?.get_attribute(attribute)?.value(),
            None => self.0.get_message(key)?.value()?,
        };
        let arguments: FluentArgs =
            arguments.iter().map(|(name, value)| (*name, value.to_fluent())).collect();
        Some(self.0.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }
}

fn group_digits<M: MemoizerKind>(value: &FluentValue, _: &M) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    let digits = (number.value as u64).to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    Some(grouped)
}

/// What can fill a placeholder: text, or a count that selects a plural form.
pub trait Argument {
    fn to_fluent(&self) -> FluentValue<'_>;
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_fluent(&self) -> FluentValue<'_> {
        (**self).to_fluent()
    }
}

macro_rules! arguments {
    ($($kind:ty),* => |$value:ident| $conversion:expr) => {$(
        impl Argument for $kind {
            fn to_fluent(&self) -> FluentValue<'_> {
                let $value = self;
                $conversion.into()
            }
        }
    )*};
}

arguments!(str => |text| text);
arguments!(String, crate::path::WorkspacePath, crate::path::Scope, crate::item::ItemId => |text| text.as_str());
arguments!(u32, u64, usize => |count| *count);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_pick_a_plural_and_are_grouped() {
        let catalogue = Catalogue::new("files = { $n ->\n [one] one file\n *[other] { $n } files\n }\n");
        let format = |n: u32| catalogue.format("files", &[("n", &n)]);
        assert_eq!([format(1), format(999), format(1_234_567)], ["one file", "999 files", "1,234,567 files"]);
    }
}
