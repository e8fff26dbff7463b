//! The model: a netlist and what its flip-flops hold. A move is one clock cycle.

use crate::netlist::Netlist;
use parlor_core::{Illegal, Invalid, Rules, Status, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::{fmt, str::FromStr};

/// With more inputs than this, only the first vectors are listed as legal moves.
const MOST_LISTED_INPUTS: usize = 10;

/// A bit for each input or output, in the netlist's order: `0110`. With no bits, it is `-`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector(pub Vec<bool>);

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits: String = self.0.iter().map(|&bit| if bit { '1' } else { '0' }).collect();
        f.write_str(if bits.is_empty() { "-" } else { &bits })
    }
}

impl FromStr for Vector {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        let bit = |c| match c {
            '0' | '1' => Ok(c == '1'),
            _ => Err(Illegal::new(format!("{} is not a vector of 0s and 1s.", text::quote(written)))),
        };
        let bits = written.chars().filter(|&c| !matches!(c, ' ' | '_' | ',') && written != "-");
        bits.map(bit).collect::<Result<_, _>>().map(Self)
    }
}

/// What a save needs in order to start again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The text of a `.bench` file.
    pub netlist: String,
}

/// What a cycle brings about.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A cycle ran.
    Clocked {
        /// The outputs just before the clock's edge.
        outputs: String,
    },
}

/// A circuit between two cycles. Its flip-flops start at 0.
#[derive(Clone, Debug)]
pub struct Circuit {
    // History keeps copies of the model, so the part that never changes is shared.
    pub(crate) netlist: Arc<Netlist>,
    pub(crate) state: Vector,
    /// The inputs and outputs of the last cycle.
    pub(crate) last: Option<(Vector, Vector)>,
}

impl Circuit {
    /// The outputs for these inputs, and what the flip-flops would hold after the clock's edge.
    pub fn respond(&self, inputs: &Vector) -> Result<(Vector, Vector), Illegal> {
        let netlist = &*self.netlist;
        if inputs.0.len() != netlist.inputs.len() {
            let (wanted, given) = (text::count(netlist.inputs.len(), "input"), text::count(inputs.0.len(), "bit"));
            return Err(Illegal::new(format!("The circuit has {wanted}, and this vector has {given}.")));
        }
        let mut values = vec![false; netlist.signals.len()];
        for (&signal, &bit) in netlist.inputs.iter().zip(&inputs.0).chain(netlist.flip_flops.iter().zip(&self.state.0))
        {
            values[signal] = bit;
        }
        netlist.settle(&mut values);
        let outputs = netlist.outputs.iter().map(|&signal| values[signal]);
        let next = netlist.flip_flops.iter().map(|&signal| values[netlist.signals[signal].sources[0]]);
        Ok((Vector(outputs.collect()), Vector(next.collect())))
    }
}

impl Rules for Circuit {
    type Setup = Setup;
    type Move = Vector;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let netlist = Netlist::read(&setup.netlist)?;
        Ok(Self { state: Vector(vec![false; netlist.flip_flops.len()]), netlist: Arc::new(netlist), last: None })
    }

    fn play(&mut self, inputs: &Vector) -> Result<Vec<Event>, Illegal> {
        let (outputs, state) = self.respond(inputs)?;
        let event = Event::Clocked { outputs: outputs.to_string() };
        (self.state, self.last) = (state, Some((inputs.clone(), outputs)));
        Ok(vec![event])
    }

    fn status(&self) -> Status {
        Status::PLAYING
    }

    fn legal_moves(&self) -> Vec<Vector> {
        let width = self.netlist.inputs.len();
        let vector =
            |number: u32| (0..width).rev().map(|bit| bit < MOST_LISTED_INPUTS && number >> bit & 1 == 1).collect();
        (0..1 << width.min(MOST_LISTED_INPUTS)).map(vector).map(Vector).collect()
    }

    fn position(&self) -> String {
        self.state.to_string()
    }

    fn narrate(&self, inputs: &Vector) -> String {
        self.respond(inputs).map(|(outputs, _)| format!("{inputs} gives {outputs}.")).unwrap_or_default()
    }
}
