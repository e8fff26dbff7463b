//! The causes of refusal that are chess's own.

use parlor_core::Cause;

pub(crate) const KING_EXPOSED: Cause = Cause::new("king_exposed");
pub(crate) const PATH_BLOCKED: Cause = Cause::new("path_blocked");
pub(crate) const BAD_PROMOTION: Cause = Cause::new("bad_promotion");
pub(crate) const NO_CASTLING: Cause = Cause::new("no_castling_right");
pub(crate) const UNPLAYABLE_POSITION: Cause = Cause::new("unplayable_position");
