//! Rebuilds when a file is added, which embedding alone would not notice.

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=examples");
}
