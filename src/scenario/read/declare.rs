//! The macros that declare the types of a format.

/// Declares a struct of the format, with its reader, its writer and its schema. Fields are written in camelCase,
/// unless renamed with `as`.
macro_rules! record {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident $(as $key:literal)?: $type:ty,)* }
    )*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* $(#[serde(rename = $key)])? pub $field: $type,)* }

        impl $crate::scenario::read::Read for $name {
            fn read(place: &$crate::scenario::read::Place) -> Self {
                let mut fields = place.fields(concat!($(stringify!($field), $("=", $key,)? " ",)*));
                Self { $($field: fields.take(),)* }
            }
        }
    )*};
}

/// Declares an enum of the format, each value with the word that stands for it.
macro_rules! choice {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$value_meta:meta])* $value:ident = $word:literal,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name { $($(#[$value_meta])* #[serde(rename = $word)] $value,)* }

        impl $crate::scenario::read::Read for $name {
            fn read(place: &$crate::scenario::read::Place) -> Self {
                [$(Self::$value,)*][place.one_of(concat!($($word, " ",)*))]
            }
        }
    )*};
}

pub(crate) use {choice, record};
