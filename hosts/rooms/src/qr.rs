//! A room's link as a QR code.

use parlor_core::{Cause, Invalid};
use qrcodegen::{QrCode, QrCodeEcc};

const MAX_LINK: usize = 300;

/// The code's rows, with `#` for a dark square and a space for a light one. It still needs a light margin.
pub fn rows(link: &str) -> Result<Vec<String>, Invalid> {
    let code = (link.len() <= MAX_LINK).then(|| QrCode::encode_text(link, QrCodeEcc::Low).ok()).flatten();
    let code = code.ok_or_else(|| Cause::OVER_LIMIT.invalid(format!("a link has at most {MAX_LINK} bytes")))?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '#' } else { ' ' }).collect();
    Ok((0..code.size()).map(row).collect())
}
