//! Copies the write-ahead log into the file on another thread, because that is when SQLite waits for the disk.

use crate::database::{Database, PATIENT};
use crate::file::{self, Stamp};
use rusqlite::{Connection, TransactionBehavior};
use std::path::Path;
use std::thread::{self, JoinHandle};

/// The length of the log, in bytes, at which SQLite would make a checkpoint by itself.
const LONG_LOG: u64 = 4 << 20;

#[derive(Default)]
pub(crate) struct Checkpoints(Option<JoinHandle<()>>);

impl Checkpoints {
    pub fn start_if_due(&mut self, path: &Path) {
        if self.0.as_ref().is_none_or(JoinHandle::is_finished)
            && Stamp::of(&file::beside(path, "-wal")).length >= LONG_LOG
        {
            // A connection of its own checks the file again. If it fails, the log has everything and only grows.
            let mut database = Database::new(path.into(), PATIENT);
            self.0 = thread::Builder::new().name("checkpoint".into()).spawn(move || drop(database.writing(make))).ok();
        }
    }

    pub fn finish(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

fn make(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?;
    // The next write starts the log again, which waits for the disk once more. So it is made here, and changes nothing.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    transaction.pragma_update(None, "user_version", version)?;
    transaction.commit()
}
