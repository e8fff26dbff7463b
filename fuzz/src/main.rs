//! Runs the target that `PARLOR_FUZZ` names under libFuzzer. `cargo xtask fuzz` builds and starts it.
#![no_main]

use parlor_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("PARLOR_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| panic!("there is no target {name:?}"))
});

/// Puts the samples into the corpus, which is the first argument that is a folder.
fn sow() {
    if let Some(corpus) = std::env::args().skip(1).map(std::path::PathBuf::from).find(|path| path.is_dir()) {
        for (index, sample) in (CHOSEN.samples)().iter().enumerate() {
            std::fs::write(corpus.join(format!("sample-{index}")), sample).expect("the corpus can be written");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| (CHOSEN.check)(bytes));
