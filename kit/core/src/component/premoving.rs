//! A move that the player makes while the computer or a friend is still thinking.

use super::{Component, Game};
use crate::Gesture;
use crate::panel::Tone;
use parlor_rules::Rules;
use parlor_rules::two_players::Side;

impl<G: Game> Component<G> {
    pub(super) fn is_awaiting_reply(&self) -> bool {
        self.is_computers_turn() && self.jobs.is_replying() || self.is_friends_turn()
    }

    /// The side whose pieces may be picked up for a premove now.
    pub fn premover(&self) -> Option<Side> {
        self.own_side().filter(|_| G::CAPABILITIES.premoves && self.is_awaiting_reply())
    }

    /// The two targets of the move that will be tried as soon as the other side has moved.
    pub fn premove(&self) -> &[String] {
        self.premove.as_ref().map_or(&[], |targets| targets)
    }

    pub(super) fn set_premove(&mut self, from: &str, to: &str) {
        self.premove = Some([from.into(), to.into()]);
        self.say(Tone::Plain, &format!("Premove: {from} to {to}. A click or Escape takes it back."));
    }

    /// False if there was none.
    pub(super) fn cancel_premove(&mut self) -> bool {
        self.premove.take().inspect(|_| self.say(Tone::Plain, "Took the premove back.")).is_some()
    }

    fn try_premove(&mut self, from: &str, to: &str) {
        // A drop on a piece of one's own picks that up, which is no move either.
        if G::react(self, Gesture::Drop(from, to)).is_err() || self.held() == Some(to) {
            let reply = self.outbox.message().map(|message| message.text.clone()).unwrap_or_default();
            self.hold(None);
            self.say(Tone::Plain, &format!("{reply} Your premove was not played."));
        }
    }

    /// Runs the other side's move, and then carries on with what the player had begun meanwhile.
    pub(super) fn with_premove<E>(&mut self, reply: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let (premove, typed, held) = (self.premove.take(), self.typed.take(), self.held().map(String::from));
        reply(self)?;
        if self.rules().status().is_over() {
            return Ok(());
        }
        self.typed = typed;
        match premove {
            Some(targets) if self.is_computers_turn() || self.is_friends_turn() => self.premove = Some(targets),
            Some([from, to]) => self.try_premove(&from, &to),
            None if G::CAPABILITIES.premoves => {
                self.hold(held.filter(|id| self.scene().target(id).is_some_and(|it| !it.carries.is_empty())));
            }
            None => {}
        }
        let outcome = self.play_typed_if_whole();
        self.tell_refusal(outcome);
        Ok(())
    }
}
