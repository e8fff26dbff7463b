//! Klondike through its public interface.

mod coach;
mod display;
mod fair;
mod formats;
mod play;
mod support;
