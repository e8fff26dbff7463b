//! Win rates.

/// The rate with Wilson's 95% interval, which is widened to hold however the unknown deals would fall.
pub fn in_words(wins: u64, unknown: u64, deals: u64) -> String {
    const Z: f64 = 1.959_964;
    let bound = |wins: u64, z: f64| {
        let (wins, deals) = (wins as f64, deals as f64);
        let spread = z * (wins * (deals - wins) / deals + z * z / 4.0).sqrt();
        (100.0 * (wins + z * z / 2.0 + spread) / (deals + z * z)).clamp(0.0, 100.0)
    };
    let (rate, low, high) = (bound(wins, 0.0), bound(wins, -Z), bound(wins + unknown, Z));
    format!("Win rate {rate:.2}% (95% interval {low:.2}% to {high:.2}%).")
}

#[cfg(test)]
mod tests {
    use super::in_words;

    #[test]
    fn the_interval_is_wilsons_and_allows_for_unknown_deals() {
        assert_eq!(in_words(81, 0, 263), "Win rate 30.80% (95% interval 25.53% to 36.62%).");
        assert_eq!(in_words(0, 5, 5), "Win rate 0.00% (95% interval 0.00% to 100.00%).");
    }
}
