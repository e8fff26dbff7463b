//! The module of `<parlor-tictactoe>`.

fn main() {
    parlor_wasm::serve::<parlor_tictactoe::TicTacToe>();
}
