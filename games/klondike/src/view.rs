//! What the display remembers between inputs. It is not saved.

/// Klondike as a component.
#[derive(Clone, Debug, Default)]
pub struct Klondike {
    pub(crate) following: Following,
    /// The frame that a win's animation has reached.
    pub(crate) celebration: Option<u32>,
}

/// Which moves follow by themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Following {
    #[default]
    None,
    /// Those that the properties ask for.
    AsSet,
    /// The safe ones and the finish, whatever the properties say.
    All,
}
