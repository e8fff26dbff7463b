//! `parlor blocks bot`. One thread reads messages, so that the other can think until one comes.

use crate::output::{Outcome, Understood, complain};
use parlor_blocks::TbpBot;
use parlor_core::text::{self, LineError, Lines};
use parlor_core::{Control, Invalid, Unsolved};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

const MAX_LINE: usize = 1 << 20;

type Message = (u64, Result<Value, String>);

/// Stops a search when a message comes.
struct Inbox {
    messages: Receiver<Message>,
    arrived: Option<Message>,
}

impl Control for Inbox {
    fn check(&mut self) -> Result<(), Unsolved> {
        match self.messages.try_recv() {
            Err(TryRecvError::Empty) => return Ok(()),
            message => self.arrived = message.ok(),
        }
        Err(Unsolved::Aborted)
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

fn read_messages() -> Receiver<Message> {
    let (sender, messages) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut lines = Lines::new(io::stdin(), MAX_LINE);
        loop {
            let message = match lines.next_line() {
                Ok(Some(line)) if line.trim_ascii().is_empty() => continue,
                Ok(Some(line)) => {
                    serde_json::from_str(&text::decode_line(line)).map_err(|it| format!("this is not JSON: {it}"))
                }
                Err(error @ LineError::TooLong(_)) => Err(error.to_string()),
                _ => return,
            };
            if sender.send((lines.number(), message)).is_err() {
                return;
            }
        }
    });
    messages
}

fn send(message: &Value) -> io::Result<()> {
    io::stdout().write_all(format!("{message}\n").as_bytes()).and_then(|()| io::stdout().flush())
}

pub fn run() -> Outcome {
    let version = env!("CARGO_PKG_VERSION");
    send(&json!({ "type": "info", "name": "Parlor", "version": version, "author": "Parlor", "features": [] }))?;
    let mut inbox = Inbox { messages: read_messages(), arrived: None };
    let (mut bot, mut understood) = (TbpBot::default(), Understood::All);
    loop {
        while bot.think(&mut inbox) {}
        let Some((line, message)) = inbox.arrived.take().or_else(|| inbox.messages.recv().ok()) else { break };
        if message.as_ref().is_ok_and(|message| message["type"] == "quit") {
            break;
        }
        match message.map_err(Invalid::new).and_then(|message| bot.answer(&message)) {
            Ok(answer) => answer.iter().try_for_each(send)?,
            Err(invalid) => {
                complain(invalid.at(format!("standard input, line {line}")));
                understood = Understood::Some;
            }
        }
    }
    Ok(understood)
}
