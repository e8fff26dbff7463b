//! The module of `<parlor-hanoi>`.

fn main() {
    parlor_wasm::serve::<parlor_hanoi::Hanoi>();
}
