//! `parlor pentomino`.

use crate::batch;
use crate::output::{Outcome, Understood, complain, stdout};
use parlor_core::solver::Unlimited;
use parlor_host::files;
use parlor_pentomino::{Board, Picture, Placement, Search};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the number of tilings that differ under the board's turns and reflections
    Count(Arguments),
    /// Print tilings as rows of piece letters, with a blank line between them
    Solve {
        /// How many tilings at most, or all
        #[arg(short, value_name = "N", default_value = "1", value_parser = limit)]
        n: usize,
        #[command(flatten)]
        arguments: Arguments,
    },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("shape").required(true))]
pub struct Arguments {
    /// A rectangle, rows first, such as 6x10
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = rectangle, group = "shape")]
    size: Option<Board>,
    /// A file with # for a square to fill, . for none, and letters for pieces in place; - is standard input
    #[arg(long, value_name = "FILE", group = "shape")]
    board: Option<PathBuf>,
    /// Take the turns and reflections of a tiling as tilings of their own
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    batch: batch::Options,
}

fn limit(typed: &str) -> Result<usize, &'static str> {
    match typed.parse() {
        Ok(limit @ 1..) => Ok(limit),
        _ if typed == "all" => Ok(usize::MAX),
        _ => Err("expected a number from 1, or all"),
    }
}

fn rectangle(typed: &str) -> Result<Board, String> {
    let sides = typed.split_once(['x', 'X', '×']).map(|(rows, columns)| (rows.trim().parse(), columns.trim().parse()));
    let Some((Ok(rows), Ok(columns))) = sides else { return Err("expected rows and columns, such as 6x10".into()) };
    Board::rectangle(columns, rows).map_err(|invalid| invalid.to_string())
}

impl Arguments {
    /// The board, and the pieces that are on it already.
    fn read(&self) -> anyhow::Result<(Board, Vec<Placement>)> {
        let (name, text) = match (self.size, self.board.as_deref().filter(|path| *path != Path::new("-"))) {
            (Some(board), _) => return Ok((board, Vec::new())),
            (None, Some(path)) => (path, files::read_file(path)?),
            (None, None) => {
                let name = Path::new("standard input");
                (name, files::read_text(std::io::stdin(), name)?)
            }
        };
        let picture = Picture::read(&text).map_err(|invalid| invalid.at(name.display()))?;
        Ok((picture.board, [picture.fixed, picture.loose].concat()))
    }
}

/// Shares a search between threads, and gives what `keep` makes of each distinct tiling.
fn gather<T: Send>(search: &Search, threads: usize, keep: impl Fn(&[Placement]) -> T + Sync) -> anyhow::Result<Vec<T>> {
    let work = || {
        let mut kept = Vec::new();
        search.work(threads, &mut Unlimited, &mut |tiling| kept.push(keep(tiling))).map(|()| kept)
    };
    batch::on_threads(threads, work)?.into_iter().try_fold(Vec::new(), |mut all, kept| {
        all.append(&mut kept?);
        Ok(all)
    })
}

pub fn run(command: Command) -> Outcome {
    let (Command::Count(arguments) | Command::Solve { arguments, .. }) = &command;
    let (board, placed) = arguments.read()?;
    let flaw = board.flaw().inspect(|flaw| complain(flaw));
    let (search, threads) = (Search::around(&board, &placed), arguments.batch.threads());
    let images = if arguments.all { search.symmetries() } else { 1 };
    let mut output = stdout();
    if let Command::Solve { n, .. } = command {
        let mut distinct = gather(&search, threads, |tiling| search.images(tiling).take(images).collect::<Vec<_>>())?;
        // The threads find them in any order.
        distinct.sort_unstable();
        for (index, tiling) in distinct.iter().flatten().take(n).enumerate() {
            let rows = board.rows(&[&placed[..], tiling].concat());
            match arguments.batch.json {
                true => writeln!(output, "{}", json!({ "rows": rows }))?,
                false => writeln!(output, "{}{}", if index == 0 { "" } else { "\n" }, rows.join("\n"))?,
            }
        }
        match (distinct.is_empty(), arguments.batch.json) {
            (true, true) => writeln!(output, "{}", json!({ "rows": null, "reason": flaw }))?,
            (true, false) => writeln!(output, "none")?,
            (false, _) => {}
        }
    } else {
        let distinct = gather(&search, threads, |_| ())?.len();
        let (count, all) = (distinct * images, distinct * search.symmetries());
        match arguments.batch.json {
            true => {
                writeln!(output, "{}", json!({ "count": count, "distinct": distinct, "all": all, "reason": flaw }))?
            }
            false => writeln!(output, "{count}")?,
        }
    }
    output.flush()?;
    Ok(Understood::All)
}
