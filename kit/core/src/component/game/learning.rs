//! A game as an environment for an agent that learns.

use super::{Game, MoveOf};
use parlor_rules::two_players::Side;

/// A game with numbered actions and an observation, which Python offers as an environment.
pub trait Learnable: Game {
    /// Rises whenever an action, the observation or the score gets another meaning.
    const VERSION: u32 = 0;

    /// The actions and the observation of every position in a game.
    fn space(position: &Self::Rules) -> Space;

    /// Adds the actions that can be taken, in any order. A game that is over has none.
    fn actions(position: &Self::Rules, actions: &mut Vec<u32>);

    /// The move that one of those actions stands for.
    fn action_move(position: &Self::Rules, action: u32) -> Option<MoveOf<Self>>;

    /// Writes what a side can see into planes that hold zeros. A game for one has only the first side.
    fn observe(position: &Self::Rules, side: Side, planes: &mut [u8]);

    /// What the player of a game for one has achieved. An action's reward is the change in this.
    fn score(_position: &Self::Rules) -> f32 {
        0.0
    }
}

/// The sizes of an environment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Space {
    /// The actions are numbered from 0 to one less than this.
    pub actions: usize,
    /// The observation's planes, rows and columns.
    pub shape: [usize; 3],
    /// The greatest number in an observation.
    pub highest: u8,
    /// The number of actions after which an environment cuts a game short.
    pub patience: u32,
}

impl Space {
    /// Planes of zeros and ones, in a game that ends by itself.
    pub fn new(actions: usize, shape: [usize; 3]) -> Self {
        Self { actions, shape, highest: 1, patience: u32::MAX }
    }

    /// Lets the observation hold numbers up to this one.
    #[must_use]
    pub fn up_to(self, highest: u8) -> Self {
        Self { highest, ..self }
    }

    /// Cuts a game short after this many actions.
    #[must_use]
    pub fn within(self, patience: u32) -> Self {
        Self { patience, ..self }
    }
}

/// The functions of [`Learnable`].
#[doc(hidden)]
pub struct Learning<G: Game> {
    pub version: u32,
    pub space: fn(&G::Rules) -> Space,
    pub actions: fn(&G::Rules, &mut Vec<u32>),
    pub action_move: fn(&G::Rules, u32) -> Option<MoveOf<G>>,
    pub observe: fn(&G::Rules, Side, &mut [u8]),
    pub score: fn(&G::Rules) -> f32,
}

impl<G: Learnable> Learning<G> {
    pub(super) const OF_GAME: Self = Self {
        version: G::VERSION,
        space: G::space,
        actions: G::actions,
        action_move: G::action_move,
        observe: G::observe,
        score: G::score,
    };
}
