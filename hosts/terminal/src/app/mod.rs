//! The arcade's state machine: splash, menu and playing, with dialogs such as pause and game over on top.

mod commands;
mod dialogs;
mod events;
mod files;
mod held_keys;
mod lists;
mod pages;
mod visiting;

use crate::Arrival;
use crate::command::{Command, Page};
use crate::painter::Painter;
use crate::room::Visit;
use crate::screens::{self, menu::Menu, play::Play};
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::tty::{self, Terminal};
use dialogs::Dialog;
use held_keys::HeldKeys;
use parlor_core::panel::Tone;
use parlor_core::terminal::{Buffer, Rect, Theme};
use parlor_core::{Input, Invalid};
use parlor_host::{AnyComponent, ComponentId, Host};
use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

const SPLASH: Duration = Duration::from_millis(1400);
/// Nobody can see more frames than this, however fast a solution runs.
const FRAME_SPACING: Duration = Duration::from_millis(8);
/// A room's clocks show tenths of a second near their end.
const ROOM_TICK: Duration = Duration::from_millis(100);

pub(crate) enum Screen {
    Splash {
        until: Instant,
    },
    Menu,
    Playing(Box<Play>),
    /// A room that waits for its players.
    Lobby,
    Closed,
}

pub(crate) struct App {
    pub host: Host,
    pub settings: Settings,
    pub theme: Theme,
    pub screen: Screen,
    pub menu: Menu,
    /// The last is on top, and gets the input.
    pub dialogs: Vec<Dialog>,
    /// What a click does where, as of the last frame.
    pub clickable: Vec<(Rect, Command)>,
    pub held: HeldKeys,
    pub visit: Option<Visit>,
}

impl App {
    pub fn new(mut host: Host, game: Option<ComponentId>) -> Self {
        let (settings, menu) = (Settings::stored(&mut host).unwrap_or_default(), Menu::new(&host));
        let screen = match game.and_then(|id| Play::new(&mut host, id, true).ok()) {
            Some(play) => Screen::Playing(Box::new(play)),
            None => Screen::Splash { until: Instant::now() + SPLASH },
        };
        let (dialogs, clickable, held) = Default::default();
        Self { host, theme: settings.theme(), settings, screen, menu, dialogs, clickable, held, visit: None }
    }

    pub fn run(mut self, terminal: &mut Terminal, arrivals: &Receiver<Arrival>) -> io::Result<()> {
        self.offer_games();
        let mut next_frame = Instant::now();
        while !matches!(self.screen, Screen::Closed) {
            self.follow_room().map_err(io::Error::other)?;
            self.catch_up();
            tty::want_releases(self.is_steering() || self.is_binding_steering());
            let until_frame = next_frame.saturating_duration_since(Instant::now());
            if until_frame.is_zero() {
                terminal.draw(|buffer| self.draw(buffer))?;
                next_frame = Instant::now() + FRAME_SPACING;
            }
            let wait = self.next_change().into_iter().chain(Some(until_frame).filter(|wait| !wait.is_zero())).min();
            for arrival in arrivals.recv_timeout(wait.unwrap_or(Duration::MAX)).into_iter().chain(arrivals.try_iter()) {
                match arrival {
                    Arrival::Terminal(event) => self.handle(event),
                    Arrival::Burst(text, keys) => self.handle_burst(text, keys),
                    Arrival::Report => {}
                    Arrival::Hangup => self.screen = Screen::Closed,
                }
                // A key that was typed ahead is meant for the screen that the one before it leads to.
                self.catch_up();
            }
        }
        Ok(())
    }

    /// How long the screen stays as it is, if nothing is pressed.
    fn next_change(&self) -> Option<Duration> {
        if let Screen::Splash { until } = self.screen {
            return Some(until.saturating_duration_since(Instant::now()));
        }
        let running = self.game().map(|game| game.panel()).filter(|panel| panel.clock_running);
        let next_second = running.map(|panel| Duration::from_millis(1000 - panel.elapsed_ms % 1000));
        self.host.next_due().into_iter().chain(next_second).chain(self.visit.as_ref().map(|_| ROOM_TICK)).min()
    }

    /// Brings the game up to the present, and opens the dialogs that its events call for.
    fn catch_up(&mut self) {
        if matches!(self.screen, Screen::Splash { until } if until <= Instant::now()) {
            self.leave_game();
        }
        self.host.poll();
        let (is_paused, music) = self.with_game(|game| game.panel()).map_or((false, None), |it| (it.paused, it.music));
        self.speaker().into_iter().for_each(|speaker| speaker.set_music(music));
        for event in self.host.take_events() {
            match event["event"].as_str() {
                _ if self.play().is_none_or(|play| event["component"] != play.id) => {}
                Some("sound")
                    if let (Some(name), Some(volume)) = (event["name"].as_str(), event["volume"].as_f64()) =>
                {
                    self.speaker().into_iter().for_each(|speaker| speaker.play(name, volume as f32));
                }
                Some("won" | "lost" | "drawn") if self.visit.is_none() => self.show(Page::GameOver),
                // A lesson that began with a review has its own words.
                Some("job_ended") if self.game().is_some_and(|game| game.panel().lesson.is_some()) => {}
                Some("job_ended") if event["notes"][0].is_object() || event["curve"].is_array() => {
                    self.show(Page::Review)
                }
                _ => {}
            }
        }
        if is_paused && self.dialogs.is_empty() {
            self.show(Page::Pause);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let mut painter = Painter { buffer, theme: self.theme, clickable: Vec::new() };
        painter.fill(area, "back");
        match &mut self.screen {
            Screen::Splash { .. } => screens::splash::draw(&mut painter, area),
            Screen::Menu => self.menu.draw(&mut painter, area),
            Screen::Playing(play) => {
                if let Ok(game) = self.host.component(play.id) {
                    play.draw(&mut painter, area, game, &self.settings, self.held.has_releases, self.visit.as_ref());
                }
            }
            Screen::Lobby if let Some(visit) = &self.visit => {
                let title = self.host.catalogue().find(&visit.standing().game).map_or("", |game| game.info().title);
                screens::room::draw_lobby(&mut painter, area, title, visit);
            }
            Screen::Lobby | Screen::Closed => {}
        }
        self.draw_dialog(&mut painter, area);
        self.clickable = painter.clickable;
        self.theme.reduce(buffer);
    }

    pub fn play(&self) -> Option<&Play> {
        if let Screen::Playing(play) = &self.screen { Some(play) } else { None }
    }

    fn speaker(&mut self) -> Option<&mut Speaker> {
        if let Screen::Playing(play) = &mut self.screen { play.speaker.as_mut() } else { None }
    }

    pub fn game(&self) -> Option<&dyn AnyComponent> {
        self.host.component(self.play()?.id).ok()
    }

    pub fn with_game<T>(&mut self, act: impl FnOnce(&mut dyn AnyComponent) -> T) -> Result<T, Invalid> {
        let id = self.play().ok_or_else(|| Invalid::new("No game is open."))?.id;
        self.host.with(id, act)
    }

    pub fn input(&mut self, input: &Input) {
        // A target of the last frame may have gone since, and then there is nothing to do.
        let _ = self.with_game(|game| game.input(input));
    }

    pub fn say(&mut self, tone: Tone, text: &str) {
        let _ = self.with_game(|game| game.say(tone, text));
    }

    /// Goes to the menu. The game is saved, and its picture there is brought up to date.
    pub fn leave_game(&mut self) {
        let game = self.game().map(|game| game.info().name);
        self.host.clear();
        self.dialogs.clear();
        self.screen = Screen::Menu;
        self.menu.reopen(game, &mut self.host);
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Invalid> {
        // Another window may have changed other settings since these were read.
        self.settings = Settings::stored(&mut self.host).unwrap_or_else(|| self.settings.clone());
        change(&mut self.settings);
        self.theme = self.settings.theme();
        self.settings
            .store(&mut self.host)
            .map_err(|failure| Invalid::new(format!("It could not be saved: {failure}.")))
    }
}
