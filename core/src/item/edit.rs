//! A partial change to an item's content, and the list of the fields that it can change.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Activation, Content, Enforcement, ItemId, Kind, Priority};
use crate::path::Scope;

/// Declares [`Edit`] and [`ContentField`] from one list of `Variant => field: Type` entries.
///
/// The list cannot drift from [`Content`]: `Edit::applied_to` builds a `Content` from exactly
/// these fields, so it fails to compile if one is missing.
macro_rules! content_fields {
    ($($(#[$attribute:meta])* $variant:ident => $field:ident: $type:ty,)+) => {
        /// A field that is left out keeps its value.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        pub struct Edit {
            $(
                $(#[$attribute])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )+
        }

        impl Edit {
            /// Returns `content` with the fields that this edit sets replaced.
            pub fn applied_to(&self, content: &Content) -> Content {
                Content {
                    $($field: self.$field.as_ref().unwrap_or(&content.$field).clone(),)+
                }
            }

            /// The smallest edit that turns `old` into `new`.
            pub fn between(old: &Content, new: &Content) -> Self {
                Self {
                    $($field: (old.$field != new.$field).then(|| new.$field.clone()),)+
                }
            }

            /// The edit that sets every field, and so turns anything into `content`.
            pub fn replacing_with(content: &Content) -> Self {
                Self {
                    $($field: Some(content.$field.clone()),)+
                }
            }

            /// Whether this edit gives `field` a value.
            pub fn sets(&self, field: ContentField) -> bool {
                match field {
                    $(ContentField::$variant => self.$field.is_some(),)+
                }
            }
        }

        /// Names one field of [`Content`].
        ///
        /// Code that must deal with every field loops over [`ALL`](Self::ALL) and matches without
        /// a `_` arm. The compiler then points at that code when a field is added.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ContentField {
            $($variant,)+
        }

        impl ContentField {
            /// Every field, in the order in which JSON and exported files list them.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The field's key in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($field),)+
                }
            }

            /// Copies this field's value from one item's content to another's.
            pub fn copy(self, from: &Content, to: &mut Content) {
                match self {
                    $(Self::$variant => to.$field.clone_from(&from.$field),)+
                }
            }

            fn differs(self, old: &Content, new: &Content) -> bool {
                match self {
                    $(Self::$variant => old.$field != new.$field,)+
                }
            }
        }
    };
}

content_fields! {
    Kind => kind: Kind,
    Title => title: String,
    Body => body: String,
    Paths => paths: Vec<Scope>,
    #[serde(deserialize_with = "null_clears")]
    Description => description: Option<String>,
    Priority => priority: Priority,
    Enforcement => enforcement: Enforcement,
    Forbid => forbid: Vec<String>,
    Requires => requires: Vec<Scope>,
    Activation => activation: Activation,
    Supersedes => supersedes: Vec<ItemId>,
    #[serde(deserialize_with = "null_clears")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    Source => source: Option<serde_json::Value>,
    Deleted => deleted: bool,
}

impl ContentField {
    /// The field that has this key in JSON.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut fields = Self::ALL.iter().copied();
        fields.find(|field| field.as_str() == name)
    }

    /// The fields whose values differ between `old` and `new`.
    pub fn changed(old: &Content, new: &Content) -> Vec<Self> {
        let fields = Self::ALL.iter().copied();
        fields.filter(|field| field.differs(old, new)).collect()
    }
}

/// Reads an explicit `null` as `Some(None)`, which clears the field. By default serde reads it as
/// `None`, the same as a key that is absent.
fn null_clears<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(deserializer).map(Some)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::fixtures::item;

    #[test]
    fn null_clears_a_description_and_absence_keeps_it() {
        let mut content = item(Kind::Rule, "T", "B", "/").content;
        content.description = Some("kept".into());
        let description_after = |json| {
            let edit: Edit = serde_json::from_str(json).unwrap();
            edit.applied_to(&content).description
        };

        assert_eq!(description_after(r#"{"title":"U"}"#), Some("kept".into()));
        assert_eq!(description_after(r#"{"description":null}"#), None);
    }

    #[test]
    fn the_names_of_the_fields_are_the_keys_in_json() {
        let json = serde_json::to_value(item(Kind::Rule, "T", "B", "/").content).unwrap();
        let keys: BTreeSet<_> = json
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect();
        let names: BTreeSet<_> = ContentField::ALL
            .iter()
            .map(|field| field.as_str())
            .collect();
        assert_eq!(names, keys);
    }

    #[test]
    fn copying_the_changed_fields_makes_two_contents_equal() {
        let mut old = item(Kind::Rule, "T", "B", "a").content;
        let new = item(Kind::Skill, "T", "B", "b").content;

        let changed = ContentField::changed(&old, &new);
        assert_eq!(changed, [ContentField::Kind, ContentField::Paths]);

        for field in changed {
            field.copy(&new, &mut old);
        }
        assert_eq!(old, new);
    }
}
