//! A room line by line, for screen readers and pipes. A move that is typed early waits for its turn.

use super::Visit;
use crate::Arrival;
use parlor_core::{Invalid, text};
use parlor_host::Host;
use parlor_rooms::Phase;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

pub(crate) struct Plain<W> {
    host: Host,
    visit: Visit,
    output: W,
    /// The board, the last message and the room, as they were last printed.
    said: [String; 3],
}

impl<W: Write> Plain<W> {
    pub fn new(host: Host, visit: Visit, output: W) -> Self {
        Self { host, visit, output, said: Default::default() }
    }

    pub fn run(
        mut self,
        input: impl Read + Send + 'static,
        sender: Sender<Arrival>,
        arrivals: &Receiver<Arrival>,
    ) -> io::Result<()> {
        std::thread::spawn(move || {
            let mut lines = BufReader::new(input).split(b'\n').map_while(Result::ok);
            let _ = lines.try_for_each(|line| sender.send(Arrival::Burst(text::decode(&line), Vec::new())));
            let _ = sender.send(Arrival::Hangup);
        });
        writeln!(self.output, "{}", self.visit.address)?;
        let (mut lines, mut has_ended) = (VecDeque::<String>::new(), false);
        loop {
            self.host.poll();
            self.host.take_events();
            self.visit.poll(&mut self.host).map_err(io::Error::other)?;
            self.report()?;
            match lines.front().map(|line| line.trim()) {
                Some("quit") if self.visit.is_idle() => return Ok(()),
                None if has_ended && self.visit.is_idle() => return Ok(()),
                Some(line) if self.is_ready_for(line) => {
                    self.visit.problem = self.obey(line).err().map(|refusal| refusal.to_string());
                    lines.pop_front();
                }
                _ => match arrivals.recv_timeout(self.host.next_due().unwrap_or(Duration::from_millis(200))) {
                    Ok(Arrival::Burst(line, _)) => lines.push_back(line),
                    Ok(Arrival::Hangup) => has_ended = true,
                    _ => {}
                },
            }
        }
    }

    fn is_ready_for(&self, line: &str) -> bool {
        let (standing, is_choice) = (self.visit.standing(), self.choice(line).is_some());
        let is_waiting = match standing.phase {
            Phase::Waiting | Phase::Counting => standing.seat.is_some(),
            _ => standing.may_play && !standing.is_race && !standing.is_own_turn(),
        };
        self.visit.is_idle() && (is_choice || line.is_empty() || !is_waiting)
    }

    fn choice(&self, line: &str) -> Option<String> {
        let word = line.to_ascii_lowercase().replace([' ', '-'], "_");
        self.visit.standing().choices.iter().any(|choice| choice.method == word).then_some(word)
    }

    fn obey(&mut self, line: &str) -> Result<(), Invalid> {
        match (self.choice(line), self.visit.mirror.board()) {
            (Some(method), _) => self.visit.choose(&method),
            (None, Some(board)) if !line.is_empty() => self.host.with(board, |game| game.command(line)),
            _ => {
                self.said = Default::default();
                Ok(())
            }
        }
    }

    fn report(&mut self) -> io::Result<()> {
        let (visit, standing) = (&self.visit, self.visit.standing());
        let game = visit.mirror.board().and_then(|board| self.host.component(board).ok());
        let message = game.and_then(|game| game.panel().message).map(|message| message.text).unwrap_or_default();
        let player = |player: &parlor_rooms::Player| {
            let clock = player.clock_ms.map(|left| format!(", {}", text::clock(Duration::from_millis(left))));
            let away = if player.is_connected { "" } else { ", away" };
            let note = if player.note.is_empty() { String::new() } else { format!(", {}", player.note) };
            text::printable(&format!("{}{note}{}{away}.", player.name, clock.unwrap_or_default()))
        };
        let choices: Vec<_> = standing.choices.iter().map(|choice| text::printable(&choice.method)).collect();
        let choices = (!choices.is_empty()).then(|| format!("You can type: {}.", choices.join(", ")));
        let room: Vec<_> = standing.players.iter().map(player).chain([visit.notice()]).chain(choices).collect();
        let now = [game.map(|game| game.text()).unwrap_or_default(), message, room.join(" ")];
        // Until the room has answered, its words are about the position before.
        for (said, now) in self.said.iter_mut().zip(now).filter(|_| visit.is_idle() || !visit.is_connected()) {
            if *said != now && !now.is_empty() {
                now.lines().try_for_each(|line| writeln!(self.output, "{}", text::printable(line)))?;
            }
            *said = now;
        }
        self.visit.problem.take().map(|problem| writeln!(self.output, "{problem}")).transpose()?;
        self.output.flush()
    }
}
