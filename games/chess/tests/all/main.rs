//! Chess through its public interface.

mod added;
mod coach;
mod controls;
mod display;
mod engine;
mod files;
mod oracle;
mod play;
mod rules;
mod scores;
mod support;
mod teaching;
