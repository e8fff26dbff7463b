use crate::support::Client;
use parlor_core::coach::Hint;
use parlor_core::solver::{Line, Progress};
use parlor_core::{Coach, Component, Control, Game, Info, Invalid, Nothing, Random, Solver, Unsolved};
use parlor_hanoi::{Move, Properties, Setup, Towers};
use parlor_host::{Catalogue, Entry};
use serde_json::json;
use std::sync::{Condvar, Mutex};

/// A component with no display, whose solver never ends and whose hint crashes.
#[derive(Default)]
struct Stubborn;

static STOPS: (Mutex<Vec<Unsolved>>, Condvar) = (Mutex::new(Vec::new()), Condvar::new());

impl Solver<Towers> for Stubborn {
    fn solve(&mut self, _: &Towers, control: &mut dyn Control) -> Result<Line<Move>, Unsolved> {
        loop {
            control.report(Progress::new("Still looking"));
            control.check().inspect_err(|&stop| {
                STOPS.0.lock().unwrap().push(stop);
                STOPS.1.notify_all();
            })?;
        }
    }
}

impl Coach<Towers> for Stubborn {
    fn hint(&mut self, _: &Towers, _: &mut dyn Control) -> Result<Hint, Unsolved> {
        panic!("a fault in the coach")
    }
}

impl Game for Stubborn {
    type Rules = Towers;
    type Coach = Self;
    type Properties = Properties;
    type Method = Nothing;
    type Event = Nothing;
    const INFO: &'static Info = &Info { name: "stubborn", ..Info::BLANK };

    fn deal(_: &Properties, _: Option<&Component<Self>>, _: &mut Random) -> Result<Setup, Invalid> {
        Ok(Setup::tower(3, 3))
    }

    fn coach(_: &Properties) -> Self {
        Self
    }
}

fn stubborn() -> Client {
    Client::of(Catalogue::default().with(Entry::new::<Stubborn>()))
}

#[test]
fn a_search_reports_progress_and_stops_when_aborted() {
    let mut client = stubborn();
    let id = client.create("stubborn", 0);
    let job = client.call(&id, "solve")["job"].clone();
    let progress = client.wait_for(|event| event["event"] == "job_progress");
    assert_eq!((&progress["job"], &progress["text"]), (&job, &json!("Still looking")));
    assert_eq!(client.call(&id, "position"), "AAA");
    client.call(&id, "abort");
    assert_eq!(client.wait_for(|event| event["event"] == "job_ended")["ending"], "aborted");
    assert_eq!(STOPS.1.wait_while(STOPS.0.lock().unwrap(), |stops| stops.is_empty()).unwrap()[..], [Unsolved::Aborted]);
    client.host.poll();
    assert_eq!((client.count("job_ended"), client.host.is_busy()), (1, false));
}

#[test]
fn a_crash_ends_only_its_job() {
    let mut client = stubborn();
    let id = client.create("stubborn", 0);
    let ended = client.job(&id, "hint");
    assert_eq!((&ended["ending"], &ended["error"]), (&json!("limit"), &json!("the search crashed")));
    client.play(&id, "A B");
}

#[test]
fn an_answer_about_an_old_position_is_dropped() {
    let mut client = Client::new();
    let id = client.create("hanoi", 0);
    client.call(&id, "hint");
    client.play(&id, "A B");
    assert_eq!(client.wait_for(|event| event["event"] == "job_ended")["ending"], "aborted");
    assert_eq!(client.job(&id, "hint")["move"], "B C");
    assert_eq!(client.count("job_ended"), 2);
}

#[test]
fn a_long_solution_comes_in_stretches_under_one_job() {
    let mut client = Client::new();
    let id =
        client.ask("create", json!({ "game": "hanoi", "properties": { "disks": 13, "pace": 0 } }))["component"].clone();
    assert_eq!(client.job(&id, "solve")["ending"], "solved");
    assert_eq!([client.count("move"), client.count("won"), client.count("job_ended")], [8191, 1, 1]);
}

#[test]
fn more_jobs_than_threads_all_end() {
    let mut client = Client::new();
    let ids: Vec<_> = (0..150).map(|_| client.create("hanoi", 0)).collect();
    ids.iter().for_each(|id| drop(client.call(id, "hint")));
    for id in ids {
        assert_eq!(client.wait_for(|event| event["event"] == "job_ended" && event["component"] == id)["move"], "A C");
    }
}
