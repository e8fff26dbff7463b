//! Parlor in a terminal: a full-screen arcade, and a line-by-line mode for screen readers and pipes.
//!
//! It names no game. Titles, options, keys and help all come from the catalogue's descriptions.

mod app;
mod bursts;
mod command;
mod dialogs;
mod keys;
mod painter;
mod plain;
mod room;
mod screens;
mod settings;
mod sound;
mod tty;

#[doc(hidden)]
pub use room::Invitation;

use parlor_host::{Catalogue, ComponentId, Host};
use std::io::{self, Read, Write};
use std::sync::mpsc;

/// What wakes the arcade.
enum Arrival {
    Terminal(crossterm::event::Event),
    /// Many keys at once, and the text that they spell.
    Burst(String, Vec<crossterm::event::Event>),
    Report,
    /// The terminal has gone, or a signal asks for an end.
    Hangup,
}

/// The terminal front end.
pub struct Arcade {
    host: Host,
    sender: mpsc::Sender<Arrival>,
    arrivals: mpsc::Receiver<Arrival>,
}

impl Arcade {
    /// An arcade of these games.
    pub fn new(catalogue: Catalogue) -> Self {
        let (sender, arrivals) = mpsc::channel();
        let waker = sender.clone();
        Self { host: Host::native(catalogue, move || drop(waker.send(Arrival::Report))), sender, arrivals }
    }

    /// The host, to give it storage and to resume a game in.
    pub fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    /// Takes the terminal over until the player leaves: with `game` if there is one, and otherwise with the menu.
    pub fn run(self, game: Option<ComponentId>) -> io::Result<()> {
        let mut terminal = tty::Terminal::enter(self.sender)?;
        app::App::new(self.host, game).run(&mut terminal, &self.arrivals)
    }

    fn enter(&mut self, invitation: Invitation) -> io::Result<room::Visit> {
        let waker = self.sender.clone();
        let wake = move || drop(waker.send(Arrival::Report));
        room::Visit::begin(&mut self.host, invitation, wake).map_err(io::Error::other)
    }

    /// Enters a room on a server, and takes the terminal over until the player leaves.
    #[doc(hidden)]
    pub fn visit(mut self, invitation: Invitation) -> io::Result<()> {
        let visit = self.enter(invitation)?;
        let mut terminal = tty::Terminal::enter(self.sender)?;
        let mut app = app::App::new(self.host, None);
        app.visit = Some(visit);
        app.run(&mut terminal, &self.arrivals)
    }

    /// The same line by line, until `quit` or the end of the input.
    #[doc(hidden)]
    pub fn visit_plain(
        mut self,
        invitation: Invitation,
        input: impl Read + Send + 'static,
        output: impl Write,
    ) -> io::Result<()> {
        let visit = self.enter(invitation)?;
        room::plain::Plain::new(self.host, visit, output).run(input, self.sender, &self.arrivals)
    }

    /// Plays one game line by line until `quit` or the end of the input. `interactive` keeps the prompt's line open.
    pub fn run_plain(
        self,
        game: ComponentId,
        input: impl Read,
        output: impl Write,
        interactive: bool,
    ) -> io::Result<()> {
        plain::Plain { host: self.host, arrivals: self.arrivals, game, output }.run(input, interactive)
    }
}
