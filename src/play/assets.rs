//! The lists that are built into the program.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// The entries of a TOML file that holds one array of tables. The tests load every such file.
pub fn entries<T: DeserializeOwned>(toml: &str) -> Vec<T> {
    let arrays: BTreeMap<String, Vec<T>> = toml::from_str(toml).expect("built-in assets are valid");
    arrays.into_values().flatten().collect()
}
