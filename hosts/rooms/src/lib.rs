//! Rooms, in which friends play each other or race, with a server as the referee.
//!
//! A [`Room`] is the sum of a numbered log of [`Entry`]s. A request becomes an entry, the entry is stored, and only
//! then does the room change, so a server keeps nothing that it could lose. A guest's board is a component that a
//! [`Mirror`] keeps in step with the room: in the terminal's own process, or on the server for a browser.
//!
//! This library is for the `parlor` program, and may change. The rooms' protocol is what programs can rely on.
#![doc(hidden)]

mod entry;
mod mirror;
pub mod qr;
mod request;
mod room;
#[cfg(feature = "server")]
pub mod server;
mod standing;
mod terms;
pub mod token;

pub use entry::Entry;
pub use mirror::Mirror;
pub use request::{Call, Deed, MAX_MESSAGE, Query, Request};
pub use room::{Presence, Room, Verdict};
pub use standing::{Choice, Known, Phase, Player, Standing};
pub use terms::{Deal, Terms};
