//! A visit to a room on a server. The board is a component of this process, which a mirror keeps in step.

mod link;
pub(crate) mod plain;

use link::{Link, Signal};
use parlor_core::{Invalid, Save, from_json, parse_json, text};
use parlor_host::{Host, wire};
use parlor_rooms::{Deed, Mirror, Player, Query, Request, Standing, token};
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// Which room to enter, and as whom.
#[derive(Clone, Debug, Default)]
pub struct Invitation {
    /// A room's link, or for a new room the server's address.
    pub address: String,
    /// The player's name.
    pub name: Option<String>,
    /// The game of a new room, its properties, and the player's seat.
    pub new_room: Option<(String, Map<String, Value>, usize)>,
    /// Leaves a free seat to someone else.
    pub watches: bool,
    /// Joins as a second player of this computer, with a token of their own.
    pub is_another: bool,
}

/// Why a request was made.
enum Purpose {
    Enter,
    Move,
    Record,
    Other,
}

pub(crate) struct Visit {
    link: Link,
    /// What to send to a friend.
    pub address: String,
    pub mirror: Mirror,
    entering: Query,
    last_id: u64,
    awaited: HashMap<u64, Purpose>,
    /// When the room's state came, on this connection.
    heard_at: Option<Instant>,
    /// The finished game: its round, and once it has come the result of `record`.
    record: Option<(u32, Value)>,
    /// A refusal or a failure that the player has yet to be told.
    pub problem: Option<String>,
}

/// The token that this computer uses in a room. It is kept before it is used, so that a seat is never without one.
fn token_for(host: &mut Host, address: &str, is_another: bool) -> Result<String, Invalid> {
    let name = format!("room.{}.{}", u8::from(is_another), address.rsplit('/').next().unwrap_or_default());
    let kept = host.setting(&name).ok().and_then(|kept| kept.as_str().map(String::from));
    let token = kept.unwrap_or_else(token::fresh);
    let stored = host.set_setting(&name, &token.clone().into());
    stored.map(|()| token).map_err(|failure| Invalid::new(format!("the seat's token cannot be kept: {failure}")))
}

impl Visit {
    /// Enters the room, and returns once its state is known. `wake` is called whenever [`poll`](Self::poll) has news.
    pub fn begin(host: &mut Host, invitation: Invitation, wake: impl Fn() + Send + 'static) -> Result<Self, Invalid> {
        let Invitation { address, name, new_room, watches, is_another } = invitation;
        let address = link::room_address(&address, new_room.is_some())?;
        let token = (!watches).then(|| token_for(host, &address, is_another)).transpose()?;
        let entering = match new_room {
            Some((game, properties, seat)) => {
                Query::Create { game, properties: Some(properties), name, seat: Some(seat), token }
            }
            None => Query::Join { name, token, watch: Some(watches) },
        };
        let (link, (mirror, last_id, awaited, heard_at, record, problem)) =
            (Link::open(&address, wake), Default::default());
        let mut visit = Self { link, address, mirror, entering, last_id, awaited, heard_at, record, problem };
        while visit.heard_at.is_none() {
            match visit.link.wait() {
                Signal::Closed(cause) => return Err(Invalid::new(text::printable(&cause)).at(&visit.address)),
                signal => visit.take(host, signal)?,
            }
        }
        Ok(visit)
    }

    pub fn standing(&self) -> &Standing {
        self.mirror.standing()
    }

    pub fn is_connected(&self) -> bool {
        self.heard_at.is_some()
    }

    /// Whether the room has answered everything that it was asked.
    pub fn is_idle(&self) -> bool {
        self.is_connected() && self.awaited.is_empty()
    }

    /// What is happening, in words.
    pub fn notice(&self) -> String {
        match self.is_connected() {
            true => text::printable(&self.standing().notice),
            false => "The connection is lost. Trying again…".into(),
        }
    }

    fn since_heard(&self) -> u64 {
        self.heard_at.map_or(0, |heard| heard.elapsed().as_millis() as u64)
    }

    /// A player's time as it is now.
    pub fn clock(&self, player: &Player) -> Option<Duration> {
        let passed = if player.is_clock_running { self.since_heard() } else { 0 };
        player.clock_ms.map(|left| Duration::from_millis(left.saturating_sub(passed)))
    }

    /// The milliseconds since a race started, which are below 0 before it does.
    pub fn race_time(&self) -> Option<i64> {
        self.standing().race_ms.map(|then| then.saturating_add_unsigned(self.since_heard()))
    }

    /// The result of `record`, for the game that has just ended.
    pub fn record(&self) -> Option<&Value> {
        self.record.as_ref().filter(|(round, it)| *round == self.standing().round && !it.is_null()).map(|(_, it)| it)
    }

    fn ask(&mut self, request: Request, purpose: Purpose) {
        self.last_id += 1;
        self.awaited.insert(self.last_id, purpose);
        self.link.send(request.to_message(self.last_id));
    }

    /// Asks for one of the room's choices.
    pub fn choose(&mut self, method: &str) -> Result<(), Invalid> {
        let request = Request::named(method, Map::new().into()).map_err(|refusal| Invalid::new(refusal.to_string()))?;
        self.is_connected().then(|| self.ask(request, Purpose::Other)).ok_or_else(|| Invalid::new(self.notice()))
    }

    /// Takes in what the room has said, and sends it the player's moves. An error ends the visit.
    pub fn poll(&mut self, host: &mut Host) -> Result<(), Invalid> {
        while let Some(signal) = self.link.next() {
            self.take(host, signal)?;
        }
        let deed: Option<Deed> = self.heard_at.and_then(|_| self.mirror.request(host));
        deed.into_iter().for_each(|deed| self.ask(Request::Deed(deed), Purpose::Move));
        Ok(())
    }

    fn take(&mut self, host: &mut Host, signal: Signal) -> Result<(), Invalid> {
        let mut message = match signal {
            Signal::Opened => {
                self.ask(Request::Query(self.entering.clone()), Purpose::Enter);
                return Ok(());
            }
            Signal::Closed(_) => {
                self.awaited.clear();
                (self.heard_at, self.record) = (None, self.record.take().filter(|(_, record)| !record.is_null()));
                return Ok(());
            }
            Signal::Message(text) => parse_json(&text).map_err(|fault| fault.at("the server's message"))?,
        };
        if message["params"]["event"] == "state" {
            return self.hear(host, from_json(&message["params"]["state"])?);
        }
        let Some(purpose) = message["id"].as_u64().and_then(|id| self.awaited.remove(&id)) else { return Ok(()) };
        match (purpose, message["error"]["message"].as_str().map(text::printable)) {
            // It is all asked again on the next connection.
            (Purpose::Enter | Purpose::Move, _) if message["error"]["data"]["cause"] == wire::STORAGE.as_str() => {
                self.link.reconnect()
            }
            (Purpose::Enter, Some(refusal)) => return Err(Invalid::new(refusal)),
            (Purpose::Enter, None) => {
                let token = message["result"]["token"].as_str().map(String::from);
                self.entering = Query::Join { name: None, watch: Some(token.is_none()), token };
                self.ask(Request::Query(Query::Follow { scenes: None }), Purpose::Other);
            }
            (Purpose::Move, Some(refusal)) => self.mirror.take_refusal(host, &refusal)?,
            (_, Some(refusal)) => self.problem = Some(refusal),
            (Purpose::Record, None) => self.keep(host, message["result"].take())?,
            (_, None) => {}
        }
        Ok(())
    }

    fn hear(&mut self, host: &mut Host, standing: Standing) -> Result<(), Invalid> {
        host.catalogue().find(&standing.game)?;
        if standing.has_record && self.record.as_ref().is_none_or(|(round, _)| *round != standing.round) {
            self.record = Some((standing.round, Value::Null));
            self.ask(Request::Query(Query::Record {}), Purpose::Record);
        }
        self.mirror.hear(host, standing)?;
        if self.heard_at.replace(Instant::now()).is_none() {
            self.mirror.ask_again();
        }
        Ok(())
    }

    fn keep(&mut self, host: &mut Host, record: Value) -> Result<(), Invalid> {
        let save = Save::from_json(record["save"].clone())?;
        if let Some(Err(failure)) = self.standing().seat.map(|_| host.keep_from_room(&save)) {
            self.problem = Some(format!("My games could not keep this game: {failure}."));
        }
        self.record = self.record.take().map(|(round, _)| (round, record));
        Ok(())
    }
}
