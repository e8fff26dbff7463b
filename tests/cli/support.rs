use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const PARLOR: &str = env!("CARGO_BIN_EXE_parlor");
pub const PUZZLE: &str = "..5..3..6...2.....43.....9..23..84.....6.5..25..37......7....8........2..4.9..53.";
pub const SOLUTION: &str = "985413276761259843432786195623198457879645312514372968397521684156834729248967531";

/// A `PARLOR_HOME` of its own, which is also the working folder.
pub struct Home(pub TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PARLOR);
        command.args(arguments.split_whitespace());
        self.here(command)
    }

    fn here(&self, mut command: Command) -> Command {
        command.env("PARLOR_HOME", self.0.path()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Self::finish(self.command(arguments), input)
    }

    /// Runs the program after some shell commands that set its limits.
    #[cfg(unix)]
    pub fn run_limited(&self, limits: &str, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), PARLOR]);
        Self::finish(self.here(shell), input)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The save of the game that `parlor play` would go on with.
    pub fn reopened(&self, game: &str) -> Value {
        let run = self.run(&format!("play {game} --plain"), "save reopened.json\n");
        assert!(run.code == 0 && !run.out.contains("could not be opened"), "{}{}", run.out, run.err);
        serde_json::from_slice(&std::fs::read(self.path("reopened.json")).unwrap()).unwrap()
    }

    fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Run {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}
