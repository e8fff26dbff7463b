//! The board of a guest who has no rules of their own, such as a browser without WebAssembly: inputs in, scenes out.

use super::pieces::Pieces;
use crate::Mirror;
use parlor_core::{Cause, Invalid};
use parlor_host::{AnyComponent, Catalogue, ComponentId, Host, NoJobs, wire};
use serde::Serialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// A game that moves by itself is drawn this often, and at once after an input.
const FRAME: Duration = Duration::from_millis(33);

/// The scene as the protocol gives it, with the actions that the room allows.
#[derive(Serialize)]
pub(super) struct Shown {
    #[serde(flatten)]
    shown: wire::Shown,
    actions: Vec<&'static str>,
}

impl Shown {
    pub fn of(game: &dyn AnyComponent) -> Self {
        let actions = game.info().all_actions().map(|action| action.name).filter(|name| game.offers(name)).collect();
        Self { shown: wire::Shown::of(game), actions }
    }
}

pub(super) struct Display {
    pub host: Host,
    pub mirror: Mirror,
    /// The board whose scene was sent last.
    drawn: Option<ComponentId>,
    sent: Pieces,
    drawn_at: Instant,
}

impl Display {
    pub fn new(catalogue: &Catalogue) -> Self {
        let began = Instant::now();
        // A server never searches, and a board in a room asks for no job.
        let host = Host::new(catalogue.clone(), Box::new(NoJobs), Box::new(move || began.elapsed()), 0);
        Self { host, mirror: Mirror::default(), drawn: None, sent: Pieces::default(), drawn_at: began }
    }

    pub fn with<T>(&mut self, act: impl FnOnce(&mut dyn AnyComponent) -> T) -> Result<T, Invalid> {
        let board = self.mirror.board().ok_or_else(|| Cause::UNAVAILABLE.invalid("The race has not started."))?;
        self.host.with(board, act)
    }

    /// How long until the board changes by itself.
    pub fn next_due(&self) -> Option<Duration> {
        self.host.next_due().map(|due| due.max(FRAME.saturating_sub(self.drawn_at.elapsed())))
    }

    /// The sounds since the last call, and the scene if it has changed.
    pub fn take_events(&mut self) -> Vec<Value> {
        let (all, board) = (self.host.take_events(), self.mirror.board());
        let sounds = all.iter().filter(|event| event["event"] == "sound");
        let mut events: Vec<_> =
            sounds.map(|it| json!({ "event": "sound", "name": it["name"], "volume": it["volume"] })).collect();
        let is_stale = self.drawn != board || all.iter().any(|event| event["event"] == "changed");
        if let Some(game) = board.filter(|_| is_stale).and_then(|board| self.host.component(board).ok()) {
            let text = serde_json::to_string(&Shown::of(game)).expect("a scene is plain data");
            events.push(json!({ "event": "scene", "text": self.sent.tell(&text) }));
            (self.drawn, self.drawn_at) = (board, Instant::now());
        }
        events
    }
}
