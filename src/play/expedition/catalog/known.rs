//! References to the entries of a built-in list, which files spell by name.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::play::spelled;

pub trait Listed: Sized + 'static {
    fn list() -> &'static [Self];
    fn name(&self) -> &str;

    fn all() -> impl Iterator<Item = Known<Self>> + Clone {
        Self::list().iter().map(Known)
    }
}

/// Makes a type with a `name` the entries of a file in `assets/expedition`.
macro_rules! listed_in {
    ($entry:ty, $file:literal) => {
        impl super::Listed for $entry {
            fn list() -> &'static [Self] {
                static LIST: std::sync::LazyLock<Vec<$entry>> = std::sync::LazyLock::new(|| {
                    crate::play::assets::entries(include_str!(concat!("../../../../assets/expedition/", $file)))
                });
                &LIST
            }

            fn name(&self) -> &str {
                &self.name
            }
        }
    };
}
pub(super) use listed_in;

pub struct Known<T: 'static>(&'static T);

impl<T: Listed> Known<T> {
    pub fn first() -> Self {
        Self(&T::list()[0])
    }

    pub fn get(self) -> &'static T {
        self.0
    }

    /// Its place in the list.
    pub fn index(self) -> usize {
        T::all().position(|other| other == self).unwrap_or(0)
    }
}

impl<T> Clone for Known<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Known<T> {}

impl<T> PartialEq for Known<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Deref for Known<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: Listed> FromStr for Known<T> {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = T::all().find(|entry| entry.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| format!("it is none of {}", T::list().iter().map(T::name).collect::<Vec<_>>().join(", ")))
    }
}

impl<T: Listed> fmt::Display for Known<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<T: Listed> fmt::Debug for Known<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<T: Listed> Serialize for Known<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, T: Listed> Deserialize<'de> for Known<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        spelled::deserialize(deserializer)
    }
}
