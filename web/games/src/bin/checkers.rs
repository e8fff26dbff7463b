//! The module of `<parlor-checkers>`.

fn main() {
    parlor_wasm::serve::<parlor_checkers::Checkers>();
}
