//! Reading PGN of any length, a stretch of games at a time.

use crate::convert::{bad_value, open_file};
use crate::workers::{self, thread_count};
use parlor_chess::{Army, Ending, Entry, Language, Reader};
use parlor_core::Invalid;
use pyo3::prelude::*;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Mutex;

const STRETCH: usize = 256;

/// A Python file that is open for bytes. Its exceptions come back as they were.
struct Stream(Py<PyAny>);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = Python::attach(|py| {
            let chunk = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            chunk.extract::<&[u8]>()?.read(buffer).map_err(PyErr::from)
        });
        read.map_err(io::Error::other)
    }
}

/// Tags, moves, the first and last positions, the result, the ending, the warnings and the text.
type Fields = (Vec<(String, String)>, Vec<String>, [String; 3], Option<&'static str>, Vec<String>, String);

/// A game's line, and its fields or else why it is refused.
type Game = (u64, Option<Fields>, Option<String>);

fn fields(entry: &Entry) -> Result<Fields, Invalid> {
    let game = entry.game(&Army::default())?;
    Ok((
        game.tags().to_vec(),
        game.moves().map(|mv| mv.map_or("--".into(), |mv| mv.to_string())).collect(),
        [game.start().fen(), game.end().fen(), game.result().into()],
        game.end().ending().map(Ending::name),
        game.warnings().iter().map(ToString::to_string).collect(),
        entry.text()?.into(),
    ))
}

#[pyclass(frozen, module = "parlor._parlor")]
pub struct PgnReader {
    reader: Mutex<Reader<Box<dyn Read + Send>>>,
    threads: usize,
}

#[pymethods]
impl PgnReader {
    #[new]
    fn new(source: &Bound<'_, PyAny>, language: &str, threads: Option<usize>) -> PyResult<Self> {
        let language = language.parse::<Language>().map_err(|fault| bad_value(fault.to_string()))?;
        let source: Box<dyn Read + Send> = match source.hasattr("read")? {
            true => Box::new(Stream(source.clone().unbind())),
            false => Box::new(open_file(&source.extract::<PathBuf>()?)?),
        };
        Ok(Self { reader: Mutex::new(Reader::new(source).in_language(language)), threads: thread_count(threads)? })
    }

    /// The next games. There are none at the end.
    fn read(&self, py: Python<'_>) -> PyResult<Vec<Game>> {
        let stretch =
            || self.reader.try_lock().ok().map(|mut it| it.by_ref().take(STRETCH).collect::<io::Result<Vec<_>>>());
        let entries = py.detach(stretch).ok_or_else(|| bad_value("another thread is using this reader"))??;
        workers::map(py, self.threads, entries.iter(), |entry, _| match fields(entry) {
            Ok(fields) => (entry.line(), Some(fields), None),
            Err(refusal) => (entry.line(), None, Some(refusal.to_string())),
        })
    }
}
