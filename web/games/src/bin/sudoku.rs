//! The module of `<parlor-sudoku>`.

fn main() {
    parlor_wasm::serve::<parlor_sudoku::Sudoku>();
}
