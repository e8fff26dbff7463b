//! Work that leaves the GIL free, uses every core, and stops on Ctrl-C. Its threads end with it, so a fork is safe.

use crate::convert::bad_value;
use parlor_core::{Control, Unsolved};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How often Python gets to look for Ctrl-C.
pub const GLANCE: Duration = Duration::from_millis(20);
const MAX_THREADS: usize = 1024;
/// Depth-first searches recurse deeply. Only the part that is touched takes memory.
const STACK: usize = 64 << 20;

pub fn thread_count(wanted: Option<usize>) -> PyResult<usize> {
    static CORES: OnceLock<usize> = OnceLock::new();
    match wanted {
        None => Ok(*CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))),
        Some(count @ 1..=MAX_THREADS) => Ok(count),
        Some(_) => Err(bad_value(format!("threads: expected a number from 1 to {MAX_THREADS}"))),
    }
}

/// A search's way to hear of Ctrl-C.
pub struct Interrupt<'a> {
    is_raised: &'a AtomicBool,
    began: Instant,
}

impl Control for Interrupt<'_> {
    fn check(&mut self) -> Result<(), Unsolved> {
        if self.is_raised.load(Ordering::Relaxed) { Err(Unsolved::Aborted) } else { Ok(()) }
    }

    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

/// Waits without the GIL for a message, or for the end of its senders.
fn wait<T: Send>(py: Python<'_>, mut receiver: Receiver<T>) -> PyResult<Option<T>> {
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(GLANCE)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            outcome => return Ok(outcome.ok()),
        }
    }
}

fn crashed() -> PyErr {
    PyRuntimeError::new_err("the search crashed")
}

/// Does work that cannot be stopped. After Ctrl-C it runs on to its end unheeded.
pub fn abandonable<T: Send + 'static>(py: Python<'_>, work: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || sender.send(work()).is_ok())?;
    wait(py, receiver)?.ok_or_else(crashed)
}

/// Works through the items on some threads, and gives the results in the items' order.
pub fn map<I: Send, T: Send>(
    py: Python<'_>,
    threads: usize,
    items: impl ExactSizeIterator<Item = I> + Send,
    work: impl Fn(I, &mut Interrupt<'_>) -> T + Sync,
) -> PyResult<Vec<T>> {
    let (threads, queue, is_raised) = (threads.min(items.len()), Mutex::new(items.enumerate()), AtomicBool::new(false));
    let (running, ended) = mpsc::channel::<()>();
    let worker = |_running| {
        let (mut interrupt, mut done) = (Interrupt { is_raised: &is_raised, began: Instant::now() }, Vec::new());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((index, item)) = interrupt.check().ok().and_then(|()| next()) {
            done.push((index, work(item, &mut interrupt)));
        }
        done
    };
    let mut results = thread::scope(|scope| {
        let spawn = |running| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || worker(running));
        let workers: Result<Vec<_>, _> = std::iter::repeat_n(running, threads).map(spawn).collect();
        let workers = workers.map_err(PyErr::from).and_then(|workers| wait(py, ended).map(|_| workers));
        is_raised.store(true, Ordering::Relaxed);
        workers?.into_iter().map(|worker| worker.join().map_err(|_| crashed())).collect::<PyResult<Vec<_>>>()
    })?
    .into_iter()
    .flatten()
    .collect::<Vec<_>>();
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Works through items that take a moment each, on this thread and some others.
pub fn share<I: Send>(threads: usize, items: impl Iterator<Item = I> + Send, work: impl Fn(I) + Sync) {
    let queue = Mutex::new(items);
    let worker = || std::iter::from_fn(|| queue.lock().unwrap_or_else(PoisonError::into_inner).next()).for_each(&work);
    thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}
