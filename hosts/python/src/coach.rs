//! Asking a game's coach, and waiting for the answer.

use crate::convert::{CATALOGUE, invalid};
use crate::workers::GLANCE;
use parlor_core::{Invalid, Save};
use parlor_host::Host;
use pyo3::prelude::*;
use serde_json::{Map, Value, json};
use std::sync::mpsc;

/// The fields of the job's `job_ended` event. Ctrl-C drops the host, which stops the job.
pub fn ask(py: Python<'_>, save: &Save, question: &str) -> PyResult<Value> {
    let (waker, mut woken) = mpsc::channel();
    let mut host = Host::native(CATALOGUE.clone(), move || _ = waker.send(()));
    let job = py.detach(|| {
        let id = host.load(save)?;
        // The game may seat a computer player, which must not move in the position that is asked about.
        let job = host.with(id, |game| {
            game.study();
            game.call(question, Map::new())
        })?;
        job.map_err(|refusal| Invalid::new(refusal.to_string()))
    });
    let job = job.map_err(invalid)?;
    loop {
        host.poll();
        let is_answer = |event: &Value| event["event"] == "job_ended" && event["job"] == job["job"];
        if let Some(Value::Object(mut answer)) = host.take_events().into_iter().find(is_answer) {
            answer.retain(|name, _| !["component", "event", "job", "kind"].contains(&name.as_str()));
            return Ok(json!(answer));
        }
        let woken = &mut woken;
        let _ = py.detach(move || woken.recv_timeout(GLANCE));
        py.check_signals()?;
    }
}
