//! A checked netlist, with its gates in an order in which they can be worked out.

use crate::bench::{self, Kind, Statement};
use parlor_core::{Invalid, text};
use std::collections::HashMap;

#[derive(Debug)]
pub struct Signal {
    pub name: String,
    pub kind: Kind,
    pub sources: Vec<usize>,
    line: usize,
}

impl Signal {
    /// Inputs and flip-flops have their values before a cycle starts, so no loop runs through them.
    fn is_gate(&self) -> bool {
        !matches!(self.kind, Kind::Input | Kind::FlipFlop)
    }
}

/// Signals are named by their place in `signals`.
#[derive(Debug)]
pub struct Netlist {
    pub signals: Vec<Signal>,
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    pub flip_flops: Vec<usize>,
    /// Each gate comes after its sources.
    gates: Vec<usize>,
}

fn refusal(line: usize, cause: String) -> Invalid {
    Invalid::new(cause).at(format!("line {line}"))
}

impl Netlist {
    pub fn read(file: &str) -> Result<Self, Invalid> {
        let statements = bench::read(file)?;
        let mut places = HashMap::new();
        for (line, statement) in &statements {
            if let Statement::Signal { name, .. } = statement
                && places.insert(*name, places.len()).is_some()
            {
                return Err(refusal(*line, format!("the signal {} is defined twice", text::quote(name))));
            }
        }
        let (mut signals, mut outputs) = (Vec::new(), Vec::new());
        for (line, statement) in statements {
            let undefined = |name| refusal(line, format!("the signal {} is not defined", text::quote(name)));
            let place = |name| places.get(name).copied().ok_or_else(|| undefined(name));
            match statement {
                Statement::Output(name) => outputs.push(place(name)?),
                Statement::Signal { name, kind, sources } => {
                    let sources = sources.into_iter().map(place).collect::<Result<_, _>>()?;
                    signals.push(Signal { name: name.into(), kind, sources, line });
                }
            }
        }
        if outputs.is_empty() {
            return Err(Invalid::new("the netlist has no OUTPUT"));
        }
        let of_kind = |kind| (0..signals.len()).filter(|&place| signals[place].kind == kind).collect();
        let (inputs, flip_flops, gates) = (of_kind(Kind::Input), of_kind(Kind::FlipFlop), in_order(&signals)?);
        Ok(Self { signals, inputs, outputs, flip_flops, gates })
    }

    /// Works out every gate from the inputs and flip-flops in `values`.
    pub fn settle(&self, values: &mut [bool]) {
        for &gate in &self.gates {
            let Signal { kind, sources, .. } = &self.signals[gate];
            let high = sources.iter().filter(|&&source| values[source]).count();
            values[gate] = match kind {
                Kind::And => high == sources.len(),
                Kind::Nand => high < sources.len(),
                Kind::Nor | Kind::Not => high == 0,
                Kind::Xor => high % 2 == 1,
                Kind::Xnor => high % 2 == 0,
                Kind::Or | Kind::Buffer | Kind::Input | Kind::FlipFlop => high > 0,
            };
        }
    }
}

/// A depth-first walk with a stack of its own, since a chain of gates may be very long.
fn in_order(signals: &[Signal]) -> Result<Vec<usize>, Invalid> {
    let mut is_done: Vec<_> = signals.iter().map(|signal| !signal.is_gate()).collect();
    let (mut is_entered, mut order) = (is_done.clone(), Vec::new());
    for first in 0..signals.len() {
        let mut path = vec![(first, signals[first].sources.iter())];
        while let Some((gate, sources)) = path.last_mut().filter(|(gate, _)| !is_done[*gate]) {
            is_entered[*gate] = true;
            match sources.find(|&&source| !is_done[source]) {
                Some(&source) if is_entered[source] => {
                    let ring = path.iter().map(|(gate, _)| *gate).skip_while(|&gate| gate != source).chain([source]);
                    let names: Vec<_> = ring.map(|gate| signals[gate].name.as_str()).collect();
                    let cause = format!("there is a combinational loop: {}", text::shorten(&names.join(" ← "), 200));
                    return Err(refusal(signals[source].line, cause));
                }
                Some(&source) => path.push((source, signals[source].sources.iter())),
                None => {
                    is_done[*gate] = true;
                    order.push(*gate);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}
