//! The connection to the file, which is given up at any sign of trouble and made again when it is next needed.

use crate::fault::Fault;
use crate::file::Stamp;
use crate::opening;
use rusqlite::Connection;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Unknown,
    Sound,
    Damaged,
}

/// How long to wait for another program's lock.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// When the file is first opened, which another Parlor may be making or migrating.
    pub at_first: Duration,
    pub usually: Duration,
    /// When the last wait was in vain.
    pub again: Duration,
}

/// A command can wait for another Parlor that is writing.
pub(crate) const PATIENT: Patience =
    Patience { at_first: Duration::from_secs(2), usually: Duration::from_secs(2), again: Duration::from_secs(2) };
/// A player cannot. Another Parlor's move takes far less than this.
pub(crate) const HASTY: Patience =
    Patience { at_first: Duration::from_secs(1), usually: Duration::from_millis(20), again: Duration::ZERO };

pub(crate) struct Database {
    pub path: PathBuf,
    /// Only one that can write is kept.
    connection: Option<Connection>,
    /// The file as this connection left it. `health` holds for as long as it stays so.
    stamp: Stamp,
    health: Health,
    patience: Patience,
    wait: Duration,
}

impl Database {
    pub fn new(path: PathBuf, patience: Patience) -> Self {
        let (stamp, wait) = (Stamp::of(&path), patience.at_first);
        Self { path, connection: None, stamp, health: Health::Unknown, patience, wait }
    }

    pub fn is_in_transaction(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| !connection.is_autocommit())
    }

    fn disconnect(&mut self) {
        self.connection.take().into_iter().for_each(|connection| opening::abandon(connection, &self.path));
    }

    /// SQLite would not notice that the file was cut off, replaced or moved away.
    fn notice_changes(&mut self) {
        let stamp = Stamp::of(&self.path);
        if stamp != self.stamp && !self.is_in_transaction() {
            self.disconnect();
            (self.stamp, self.health) = (stamp, Health::Unknown);
        }
    }

    fn connect(&mut self) -> Result<&mut Connection, Fault> {
        self.notice_changes();
        let connection = match (self.connection.take(), self.health) {
            (Some(connection), _) => connection,
            (None, Health::Damaged) => return Err(Fault::Damaged),
            (None, health) => opening::for_writing(&self.path, self.wait, health == Health::Sound)?,
        };
        self.health = Health::Sound;
        let connection = self.connection.insert(connection);
        // Only opening gets the long wait.
        connection.busy_timeout(self.wait.min(self.patience.usually))?;
        Ok(connection)
    }

    fn learn(&mut self, fault: Option<&Fault>) {
        self.wait = if matches!(fault, Some(Fault::Locked)) { self.patience.again } else { self.patience.usually };
        match fault {
            None | Some(Fault::Locked | Fault::Other(_)) => {}
            Some(Fault::Damaged) => {
                self.disconnect();
                self.health = Health::Damaged;
            }
            Some(_) => self.disconnect(),
        }
    }

    /// Does some work that may write.
    pub fn writing<T>(&mut self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        let outcome = self.connect().and_then(|connection| Ok(work(connection)?));
        if outcome.is_ok() {
            self.stamp = Stamp::of(&self.path);
        }
        self.learn(outcome.as_ref().err());
        outcome
    }

    /// Reads without learning anything of the file's health.
    pub fn glance<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        match &self.connection {
            Some(connection) => Ok(work(connection)?),
            None => Self::new(self.path.clone(), self.patience).reading(work).flatten(),
        }
    }

    /// Does some work that only reads, which may be possible when writing is not. The outer fault is why the file
    /// could not even be looked at.
    pub fn reading<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<Result<T, Fault>, Fault> {
        match self.connect() {
            Ok(connection) => {
                let outcome = work(connection).map_err(Fault::from);
                self.learn(outcome.as_ref().err());
                Ok(outcome)
            }
            Err(fault) => {
                self.learn(Some(&fault));
                Ok(work(&opening::for_reading(&self.path).ok_or(fault)?).map_err(Fault::from))
            }
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.notice_changes();
    }
}
