//! The time from a key to the frame that shows it, through a pseudo-terminal, in a battle against the strongest bot.

use crate::{cargo, succeed, target_folder};
use anyhow::Context;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Each round ends before its first piece lands.
const ROUNDS: usize = 4;
const KEYS: u64 = 250;
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

struct Watcher {
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    frames: usize,
}

impl Watcher {
    /// Takes in output until a whole frame is as wanted, or the time is up.
    fn until(&mut self, limit: Duration, wanted: impl Fn(&vt100::Screen) -> bool) -> Option<()> {
        let deadline = Instant::now() + limit;
        loop {
            let bytes = self.output.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?;
            self.screen.process(&bytes);
            self.frames += bytes.windows(END_OF_FRAME.len()).filter(|window| *window == END_OF_FRAME).count();
            if bytes.ends_with(END_OF_FRAME) && wanted(self.screen.screen()) {
                return Some(());
            }
        }
    }
}

/// The leftmost column of the first well that has a block in it.
fn piece_column(screen: &vt100::Screen) -> Option<u16> {
    (10..30).find(|&x| (1..21).any(|y| screen.cell(y, x).is_some_and(|cell| cell.contents() == "█")))
}

fn round(times: &mut Vec<Duration>) -> anyhow::Result<f64> {
    let (home, pty) = (tempfile::tempdir()?, native_pty_system().openpty(PtySize::default())?);
    let mut command = CommandBuilder::new(target_folder().join("release/parlor"));
    command.args("play blocks --mode battle --opponent computer --bot-level 8 --bot-pace 100".split(' '));
    command.env("PARLOR_HOME", home.path());
    command.env("COLORTERM", "truecolor");
    let mut child = pty.slave.spawn_command(command)?;
    let (mut reader, mut keyboard, (sender, output)) =
        (pty.master.try_clone_reader()?, pty.master.take_writer()?, mpsc::channel());
    std::thread::spawn(move || {
        let mut block = [0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut block) {
            let _ = sender.send(block[..length].to_vec());
        }
    });
    let mut watcher = Watcher { output, screen: vt100::Parser::default(), frames: 0 };
    let patience = Duration::from_secs(10);
    watcher.until(patience, |screen| screen.contents().contains("Ready?")).context("the game did not open")?;
    keyboard.write_all(b"z")?;
    watcher.until(patience, |screen| screen.contents().contains("0:01.1")).context("the game did not start")?;
    let (began, frames_before) = (Instant::now(), watcher.frames);
    watcher.until(Duration::from_secs(2), |_| false);
    let rate = (watcher.frames - frames_before) as f64 / began.elapsed().as_secs_f64();
    for key in 0..KEYS {
        watcher.until(Duration::from_millis(25 + key % 17), |_| false);
        let (before, pressed) = (piece_column(watcher.screen.screen()), Instant::now());
        keyboard.write_all(if key % 2 == 0 { b"\x1b[D" } else { b"\x1b[C" })?;
        watcher.until(patience, |screen| piece_column(screen) != before).context("the piece did not move")?;
        times.push(pressed.elapsed());
    }
    keyboard.write_all(b"\x03")?;
    child.wait()?;
    Ok(rate)
}

pub fn run() -> anyhow::Result<()> {
    succeed(cargo().args(["build", "--release"]))?;
    let mut times = Vec::new();
    let rate = (0..ROUNDS).map(|_| round(&mut times)).sum::<anyhow::Result<f64>>()? / ROUNDS as f64;
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100 - 1]);
    println!("{} keys: median {median:.1?}, 99th percentile {slow:.1?}; {rate:.0} frames a second", times.len());
    Ok(())
}
