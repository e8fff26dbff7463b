//! The module of `<parlor-pentomino>`.

fn main() {
    parlor_wasm::serve::<parlor_pentomino::Pentomino>();
}
