//! The secrets that name a room and hold a seat.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use std::ops::RangeInclusive;

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

fn is_word(text: &str, length: RangeInclusive<usize>) -> bool {
    length.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// A new room's name, of 96 bits.
pub fn room_id() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(random::<12>())
}

pub fn is_room_id(text: &str) -> bool {
    is_word(text, 16..=64)
}

/// A new token, of 192 bits.
pub fn fresh() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(random::<24>())
}

/// Whether a guest's own choice of a token is long enough to be used.
pub fn is_fit(token: &str) -> bool {
    is_word(token, 32..=64)
}

/// What is stored in place of a token.
pub fn key(token: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(token))
}

pub fn seed() -> u64 {
    u64::from_le_bytes(random())
}

/// A number that stands for this text, and fits JavaScript's 53 bits.
pub(crate) fn fingerprint(text: &str) -> u64 {
    Sha256::digest(text).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte)) >> 11
}
