//! Runs Parlor in a real pseudo-terminal, and reads its screen.

use crate::support::{Home, PARLOR};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub struct Screen {
    pub parser: vt100::Parser,
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: mpsc::Receiver<Vec<u8>>,
    /// Whether the output so far stops in the middle of a frame.
    mid_frame: bool,
    tail: Vec<u8>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

impl Screen {
    pub fn open(home: &Home, arguments: &str) -> Self {
        Self::open_with(home, arguments, &[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")])
    }

    pub fn open_with(home: &Home, arguments: &str, variables: &[(&str, &str)]) -> Self {
        Self::run(PARLOR.as_ref(), home, arguments, variables)
    }

    pub fn run(program: &Path, home: &Home, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split_whitespace());
        command.cwd(home.0.path());
        command.env_clear();
        command.env("PARLOR_HOME", home.0.path());
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut block = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut block) {
                let _ = sender.send(block[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let mut screen =
            Self { parser, child, master: pair.master, keyboard, output, mid_frame: false, tail: Vec::new() };
        screen.until("anything is drawn", |screen| !screen.contents().trim().is_empty());
        screen
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.parser.process(bytes);
        self.tail.extend_from_slice(bytes);
        if let Some(mark) = self.tail.windows(8).rfind(|window| window.starts_with(b"\x1b[?2026")) {
            self.mid_frame = mark[7] == b'h';
        }
        self.tail.drain(..self.tail.len().saturating_sub(7));
    }

    /// Waits until a whole frame is as wanted.
    #[track_caller]
    pub fn until(&mut self, what: &str, wanted: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.mid_frame || !wanted(self.parser.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.take_in(&bytes),
                Err(_) => panic!("waited until {what}, and the screen is:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    /// Waits for some words. Any run of spaces on the screen counts as one.
    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(&format!("it shows {words:?}"), |screen| {
            screen.contents().split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
        })
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).unwrap();
        self
    }

    /// The column and row where some words start, counted from 1 as mouse reports are.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> (usize, usize) {
        let rows = self.shows(words.trim()).parser.screen().rows(0, 500).enumerate();
        rows.filter_map(|(row, text)| Some((text[..text.find(words)?].chars().count() + 1, row + 1))).next().unwrap()
    }

    pub fn click(&mut self, (x, y): (usize, usize)) -> &mut Self {
        self.keys(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn drag(&mut self, (x, y): (usize, usize), (to_x, to_y): (usize, usize)) -> &mut Self {
        self.keys(&format!("\x1b[<0;{x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let id = self.child.process_id().unwrap();
        assert!(
            std::process::Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success()
        );
        self
    }

    /// Kills the program on the spot, and gives the last thing that it drew, whole or not.
    pub fn kill(&mut self) -> String {
        let id = rustix::process::Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        rustix::process::kill_process(id, rustix::process::Signal::KILL).unwrap();
        self.child.wait().unwrap();
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(5)) {
            self.take_in(&bytes);
        }
        self.parser.screen().contents()
    }

    /// Waits for the program to end well, with the terminal as it found it.
    #[track_caller]
    pub fn ends_cleanly(&mut self) {
        assert!(self.ends_restored());
    }

    /// Waits for the program to end with the terminal as it found it, and tells whether it ended well.
    #[track_caller]
    pub fn ends_restored(&mut self) -> bool {
        let is_restored = |screen: &vt100::Screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste() && !has_mouse
        };
        let status = self.until("the terminal is restored", is_restored).child.wait().unwrap();
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        status.success()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
