//! Rooms without a network: the referee, the clocks and the guests' boards, with the time passed in.

mod boards;
mod duels;
mod races;
mod support;
