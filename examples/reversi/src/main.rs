//! Reversi in the terminal and the browser, and as the WebAssembly module of a static site.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    parlor::run(parlor::Catalogue::default().with(parlor::Entry::with_terminal::<reversi::Reversi>()))
}

#[cfg(target_family = "wasm")]
fn main() {
    parlor_wasm::serve::<reversi::Reversi>();
}
