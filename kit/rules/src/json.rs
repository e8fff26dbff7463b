//! Reads JSON that may be anybody's: within limits, and naming the field that is at fault.

use crate::{Cause, Invalid};
use parlor_text as text;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::borrow::Borrow;

/// As many as a game has moves.
const MAX_ITEMS: usize = 1 << 21;
/// A value takes some forty times the memory of its shortest text.
const MAX_VALUES: usize = 5_000_000;
const MAX_CONTAINERS: usize = 100_000;

/// Reads JSON that may be anybody's.
pub fn parse_json(json: &str) -> Result<Value, Invalid> {
    if json.len() > MAX_CONTAINERS {
        check_size(json)?;
    }
    serde_json::from_str(json).map_err(|error| Invalid::new(error.to_string()))
}

/// Reads JSON as a `T`, naming the field that is at fault.
pub fn from_json<T: DeserializeOwned>(value: impl Borrow<Value>) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(value.borrow()).map_err(placed)
}

fn placed(error: serde_path_to_error::Error<serde_json::Error>) -> Invalid {
    let invalid = Cause::BAD_VALUE.invalid(text::shorten(&error.inner().to_string(), 400));
    if error.path().iter().len() == 0 { invalid } else { invalid.at(text::shorten(&error.path().to_string(), 80)) }
}

fn check_size(json: &str) -> Result<(), Invalid> {
    let (mut bytes, mut outer, mut items, mut values, mut containers) = (json.bytes(), Vec::new(), 1, 1, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(b'\\') {
                    bytes.next();
                }
            }
            b'[' | b'{' => {
                outer.push(std::mem::replace(&mut items, 1));
                containers += 1;
            }
            b']' | b'}' => items = outer.pop().unwrap_or(1),
            b',' => (items, values) = (items + 1, values + 1),
            // A member's name costs more than its value.
            b':' => values += 4,
            _ => continue,
        }
        let limits = [
            (items, MAX_ITEMS, "items in a list"),
            (values, MAX_VALUES, "values"),
            (containers, MAX_CONTAINERS, "lists and objects"),
        ];
        if let Some((_, limit, what)) = limits.iter().find(|(count, limit, _)| count > limit) {
            return Err(Cause::OVER_LIMIT.invalid(format!("it is over the limit of {} {what}", text::grouped(limit))));
        }
    }
    Ok(())
}

#[test]
fn only_what_is_outside_strings_counts() {
    let many = "[],".repeat(MAX_CONTAINERS);
    assert_eq!(parse_json(&format!(r#"["\\", "\"{many}"]"#)).unwrap()[0], "\\");
    assert!(parse_json(&format!("[{many}0]")).unwrap_err().to_string().contains("100,000 lists"));
    assert!(parse_json(&format!("[{}0]", "0,".repeat(MAX_ITEMS))).unwrap_err().to_string().contains("items in a list"));
}

#[test]
fn a_fault_is_placed() {
    use serde_json::json;
    let fault = |value| from_json::<std::collections::BTreeMap<String, Vec<[u8; 2]>>>(value).unwrap_err().to_string();
    assert_eq!(fault(json!({ "rows": [[1, 2], [3, 256]] })), "rows[1][1]: invalid value: integer `256`, expected u8");
    assert_eq!(fault(json!(null)), "invalid type: null, expected a map");
}
