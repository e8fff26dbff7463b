//! The module of `<parlor-blocks>`.

fn main() {
    parlor_wasm::serve::<parlor_blocks::Blocks>();
}
