//! The `parlor` program, run as users run it.

mod batch;
mod blocks;
mod checkers;
mod chess;
mod docs;
mod fixtures;
#[cfg(unix)]
mod kills;
mod klondike;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod mishaps;
mod ordinary;
mod pentomino;
mod plain;
mod render;
mod rooms;
#[cfg(unix)]
mod screen;
mod server;
mod sudoku;
mod support;
mod surface;
#[cfg(unix)]
mod terminal;
mod tictactoe;
mod uci_engine;
#[cfg(unix)]
mod uci_host;
#[cfg(unix)]
mod users_text;
