//! What the display remembers between inputs. It is not saved.

use std::time::Duration;

/// Chess as a component.
#[derive(Clone, Debug, Default)]
pub struct Chess {
    pub(crate) is_editing: bool,
    /// The names that the opened game gives its players.
    pub(crate) names: [Option<String>; 2],
    /// The playing time at which the position last changed.
    pub(crate) changed_at: Duration,
    /// How many pieces had been taken then, so that a capture can be heard.
    pub(crate) pieces_taken: usize,
}
