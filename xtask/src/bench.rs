//! Whole-process timings from alternating runs, so that drift in the machine falls on every program alike.

use crate::{cargo, succeed, target_folder};
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

#[derive(clap::Args)]
pub struct Arguments {
    /// Parlor's arguments, with {} for the case: 'sudoku solve --threads 1 {}'
    parlor: String,
    /// What {} stands for, one at a time: files, sizes or depths
    cases: Vec<String>,
    /// A program to compare with, as NAME=COMMAND with {} for the case; {parlor} is Parlor itself
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,
    /// How many times each program runs on each case
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Treat cases as files of one item a line: repeat each until Parlor takes this long, and report items a second
    #[arg(long, value_name = "SECONDS")]
    stretch: Option<f64>,
    /// The program to time, in place of a fresh release build
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.binary.is_none() {
        succeed(cargo().args(["build", "--release", "--quiet", "--bin", "parlor"]))?;
    }
    let binary =
        arguments.binary.clone().unwrap_or_else(|| target_folder().join("release/parlor")).display().to_string();
    let mut programs = vec![("Parlor", format!("{{parlor}} {}", arguments.parlor))];
    for peer in &arguments.peers {
        let (name, command) = peer.split_once('=').with_context(|| format!("--peer {peer}: expected NAME=COMMAND"))?;
        programs.push((name, command.into()));
    }
    let names: Vec<_> = programs.iter().map(|(name, _)| *name).collect();
    println!("| case | {} | Parlor ÷ best peer |\n|{}", names.join(" | "), "---|".repeat(names.len() + 2));
    let mut ratios = Vec::new();
    let no_case = [String::new()];
    for case in if arguments.cases.is_empty() { &no_case[..] } else { &arguments.cases } {
        let time = |command: &str, case: &str| seconds(command, &binary, case);
        let stretched = arguments
            .stretch
            .map(|least| Stretched::new(case, least, |file| time(&programs[0].1, file)))
            .transpose()?;
        let mut timings = vec![Vec::new(); programs.len()];
        for _ in 0..arguments.rounds {
            for ((_, command), timings) in programs.iter().zip(&mut timings) {
                timings.push(time(command, stretched.as_ref().map_or(case, |stretched| &stretched.path))?);
            }
        }
        let medians: Vec<f64> = timings.iter().map(|timings| median(timings.clone())).collect();
        let ratio_to =
            |peer: &Vec<f64>| median(peer.iter().zip(&timings[0]).map(|(theirs, ours)| theirs / ours).collect());
        let ratio = timings[1..].iter().map(ratio_to).min_by(f64::total_cmp);
        let figure = |seconds: &f64| match &stretched {
            Some(stretched) => format!("{:.1}k/s", stretched.items as f64 / seconds / 1e3),
            None => format!("{:.1} ms", seconds * 1e3),
        };
        let label = Path::new(case)
            .file_stem()
            .filter(|_| Path::new(case).is_file())
            .map_or(case.into(), |stem| stem.to_string_lossy());
        let figures: Vec<_> = medians.iter().map(figure).collect();
        println!("| {label} | {} | {} |", figures.join(" | "), ratio.map_or("".into(), |ratio| format!("{ratio:.2}×")));
        ratios.extend(ratio);
    }
    if ratios.len() > 1 {
        println!(
            "\nGeometric mean: {:.2}×",
            (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
        );
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The wall-clock time of a command. No shell starts it, so that none is timed.
fn seconds(command: &str, parlor: &str, case: &str) -> anyhow::Result<f64> {
    let mut words = command.split_whitespace().map(|word| word.replace("{parlor}", parlor).replace("{}", case));
    let mut command = Command::new(words.next().context("a command is empty")?);
    let began = Instant::now();
    succeed(command.args(words).stdout(Stdio::null()).stderr(Stdio::null()))?;
    Ok(began.elapsed().as_secs_f64())
}

/// A file repeated until starting a process no longer counts.
struct Stretched {
    path: String,
    items: usize,
}

impl Stretched {
    fn new(file: &str, least: f64, time: impl Fn(&str) -> anyhow::Result<f64>) -> anyhow::Result<Self> {
        let text = fs::read_to_string(file).with_context(|| file.to_owned())?.trim_end().to_owned() + "\n";
        let path = env::temp_dir().join(format!("parlor-bench-{}.txt", std::process::id())).display().to_string();
        let (mut stretched, mut copies) = (Self { path, items: 0 }, 1);
        loop {
            fs::write(&stretched.path, text.repeat(copies))?;
            stretched.items = text.lines().count() * copies;
            if time(&stretched.path)? >= least {
                return Ok(stretched);
            }
            copies *= 2;
        }
    }
}

impl Drop for Stretched {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
