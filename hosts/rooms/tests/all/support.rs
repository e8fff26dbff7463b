use parlor_host::{Catalogue, Host};
use parlor_rooms::{Entry, Known, Mirror, Presence, Request, Room, Standing, Terms, Verdict};
use serde_json::{Value, json};

pub const ID: &str = "a-room-for-the-tests";

/// A room and its log. Everyone is connected, and time passes only when a test says so.
pub struct Venue {
    pub room: Room,
    pub log: Vec<String>,
    pub now: u64,
    pub presence: Presence,
}

pub fn terms(game: &str, properties: Value) -> Result<Terms, String> {
    Terms::new(&Catalogue::standard(), game, properties.as_object().unwrap().clone()).map_err(|it| it.to_string())
}

impl Venue {
    /// Ann and Bob are players 0 and 1.
    pub fn new(game: &str, properties: Value) -> Self {
        let (catalogue, terms) = (Catalogue::standard(), terms(game, properties).unwrap());
        let deal = terms.deal(&catalogue, 1, 20_000).unwrap();
        let first = json!(Room::opening(&catalogue, terms, deal, (0, Some("Ann"), "ann")).unwrap()).to_string();
        let room = Room::open(&catalogue, ID, &first).unwrap();
        let mut venue = Self { room, log: vec![first], now: 0, presence: Presence { players: 3, watchers: 0 } };
        venue.store(venue.room.seat_for(Some("Bob"), "bob", 0).unwrap().unwrap());
        venue
    }

    pub fn store(&mut self, entry: Entry) {
        self.log.push(json!(entry).to_string());
        self.room.apply(self.log.last().unwrap()).unwrap();
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.now += milliseconds;
        self.room.overdue(self.now).into_iter().for_each(|entry| self.store(entry));
    }

    /// A refusal is its cause.
    pub fn ask(&mut self, player: usize, method: &str, params: Value) -> Result<(), &'static str> {
        let Ok(Request::Deed(deed)) = Request::named(method, params) else { panic!("{method} is no deed") };
        match self.room.decide(Some(player), &deed, self.presence, self.now).map_err(|it| it.cause().as_str())? {
            Verdict::Store(entry) => self.store(entry),
            Verdict::Deal => {
                self.store(Entry::Dealt { deal: self.room.terms().deal(&Catalogue::standard(), 2, 20_000).unwrap() })
            }
            Verdict::Done => {}
        }
        Ok(())
    }

    pub fn both(&mut self, method: &str) {
        (0..2).for_each(|player| self.ask(player, method, json!({})).unwrap());
    }

    /// Each move by whoever is to move.
    pub fn play(&mut self, moves: &str) {
        for mv in moves.split(' ') {
            let (seen, ply) = (self.seen_by(0), self.moves().len());
            let player = usize::from(!seen.players[seen.seat.unwrap()].is_to_move);
            self.ask(player, "play", json!({ "move": mv, "ply": ply })).unwrap();
        }
    }

    pub fn seen_by(&self, player: usize) -> Standing {
        self.room.standing(Some(player), self.presence, self.now, &mut Known::default())
    }

    pub fn moves(&self) -> Vec<String> {
        self.seen_by(0).moves.unwrap()
    }

    pub fn clocks(&self) -> Vec<u64> {
        self.seen_by(0).players.iter().filter_map(|player| player.clock_ms).collect()
    }
}

/// A server that starts from the log alone must agree with the one that made it.
impl Drop for Venue {
    fn drop(&mut self) {
        let mut again = Room::open(&Catalogue::standard(), ID, &self.log[0]).unwrap();
        self.log[1..].iter().for_each(|entry| drop(again.apply(entry).unwrap()));
        let replayed = again.standing(Some(0), self.presence, self.now, &mut Known::default());
        assert!(std::thread::panicking() || replayed == self.seen_by(0));
    }
}

/// A guest with a board.
pub struct Guest {
    pub host: Host,
    pub mirror: Mirror,
    player: Option<usize>,
    known: Known,
}

impl Guest {
    pub fn new(venue: &mut Venue, player: Option<usize>) -> Self {
        let (mirror, known) = Default::default();
        let mut guest = Self { host: Host::native(Catalogue::standard(), || {}), mirror, player, known };
        guest.exchange(venue);
        guest
    }

    pub fn with<T>(&mut self, act: impl FnOnce(&mut dyn parlor_host::AnyComponent) -> T) -> T {
        self.host.with(self.mirror.board().unwrap(), act).unwrap()
    }

    pub fn input(&mut self, input: Value) {
        self.with(|game| game.input(&parlor_core::from_json(input).unwrap())).unwrap();
    }

    /// Hears the room, and sends it all that the board has.
    pub fn exchange(&mut self, venue: &mut Venue) {
        loop {
            let standing = venue.room.standing(self.player, venue.presence, venue.now, &mut self.known);
            self.mirror.hear(&mut self.host, standing).unwrap();
            let Some(deed) = self.mirror.request(&self.host) else { return };
            let (method, params) = json!(deed).as_object().unwrap().clone().into_iter().next().unwrap();
            venue.ask(self.player.unwrap(), &method, params).unwrap();
        }
    }
}
