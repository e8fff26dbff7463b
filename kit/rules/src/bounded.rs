//! A number that checks its own range, for properties and parameters.

use crate::{Cause, Invalid};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;
use std::borrow::Cow;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    /// Checks that `value` is in range.
    pub fn new(value: usize) -> Result<Self, Invalid> {
        within(&value.into(), MIN, MAX).map(Self).map_err(|words| Cause::BAD_VALUE.invalid(words))
    }

    /// The number in range that is nearest to `value`.
    pub fn nearest(value: u32) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    /// The number.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        within(&Value::deserialize(deserializer)?, MIN, MAX).map(Self).map_err(D::Error::custom)
    }
}

fn within(value: &Value, min: u32, max: u32) -> Result<u32, String> {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && (min.into()..=max.into()).contains(&number) => Ok(number as u32),
        _ => Err(format!("expected a whole number from {min} to {max}, not {value}")),
    }
}

impl<const MIN: u32, const MAX: u32> JsonSchema for Bounded<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("From{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

#[test]
fn numbers_out_of_range_are_refused_with_the_range() {
    use {crate::from_json, serde_json::json};
    assert_eq!(from_json::<Bounded<2, 20>>(json!(20.0)).unwrap().get(), 20);
    for bad in [json!(1), json!(21), json!(-3), json!(2.5), json!("8"), json!(null)] {
        assert!(from_json::<Bounded<2, 20>>(bad).unwrap_err().to_string().contains("from 2 to 20"));
    }
}
