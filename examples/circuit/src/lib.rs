//! A logic-circuit simulator as a Parlor component. It is not a game, and has no display and no coach.

mod bench;
mod component;
mod netlist;
mod rules;

pub use component::{Method, Properties, Simulator};
pub use rules::{Circuit, Event, Setup, Vector};
