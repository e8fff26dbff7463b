//! The module of `<parlor-chess>`.

fn main() {
    parlor_wasm::serve::<parlor_chess::Chess>();
}
