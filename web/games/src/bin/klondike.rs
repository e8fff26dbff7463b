//! The module of `<parlor-klondike>`.

fn main() {
    parlor_wasm::serve::<parlor_klondike::Klondike>();
}
