//! Whether a player who has only the scene can make every move that the rules allow.
//!
//! The search knows no game. It tries what a player would: perhaps pick a target, press a few of the game's own
//! actions, and then click a destination and whatever choice that brings up.

use crate::checks::list;
use crate::{Subject, golden};
use parlor_core::{Input, Save, Scene};
use parlor_host::{AnyComponent, Host};
use serde_json::{Map, Value};
use std::collections::{BTreeSet, HashSet, VecDeque};

/// Enough to flip a piece and turn it three times.
const MAX_ACTIONS: usize = 4;

fn texts(component: &mut dyn AnyComponent, method: &str) -> Vec<String> {
    let moves = component.call(method, Map::new()).unwrap();
    list(&moves).iter().filter_map(Value::as_str).map(String::from).collect()
}

fn click(target: &str) -> Input {
    Input::Click { target: Some(target.into()) }
}

fn then(inputs: &[Input], last: Input) -> Vec<Input> {
    inputs.iter().cloned().chain([last]).collect()
}

struct Search<'a> {
    host: &'a mut Host,
    save: Save,
    unreached: BTreeSet<String>,
}

/// Gives some inputs, and the first move that they make.
fn move_made(component: &mut dyn AnyComponent, inputs: &[Input]) -> Option<String> {
    let before = texts(component, "history").len();
    inputs.iter().try_for_each(|input| component.input(input)).ok()?;
    texts(component, "history").into_iter().nth(before)
}

impl Search<'_> {
    /// Tries some inputs from the position. If they make no move, `next` goes on from there.
    fn try_inputs<T>(&mut self, inputs: &[Input], next: impl FnOnce(&mut dyn AnyComponent) -> T) -> Option<T> {
        let id = self.host.load(&self.save).unwrap();
        let outcome = self.host.with(id, |component| match move_made(component, inputs) {
            Some(mv) => Err(mv),
            None => Ok(next(component)),
        });
        self.host.destroy(id).unwrap();
        self.host.take_events();
        outcome.unwrap().inspect_err(|mv| _ = self.unreached.remove(mv)).ok()
    }

    /// Clicks each destination of what is held, and then each choice that this brings up.
    fn try_destinations(&mut self, inputs: &[Input], scene: &Scene, destinations: &[String]) {
        for inputs in destinations.iter().map(|destination| then(inputs, click(destination))) {
            let targets = self.try_inputs(&inputs, |component| component.scene().targets).unwrap_or_default();
            for choice in targets.iter().filter(|target| scene.target(&target.id).is_none()) {
                self.try_inputs(&then(&inputs, click(&choice.id)), |_| ());
            }
        }
    }

    /// Drops what lists no destinations on every target. A drop that is refused leaves the game as it was.
    fn try_everywhere(&mut self, inputs: &[Input], scene: &Scene, held: &str) {
        let mut drops = scene.targets.iter().map(|target| [Input::Drop { from: held.into(), to: target.id.clone() }]);
        while let Some(Some(mv)) = self.try_inputs(inputs, |it| drops.find_map(|drop| move_made(it, &drop))) {
            self.unreached.remove(&mv);
        }
    }

    /// A held key repeats, so it also makes any move that comes to the same as some number of presses.
    fn try_holding(&mut self, action: &str) {
        let position = |component: &mut dyn AnyComponent| component.call("position", Map::new()).unwrap();
        let press = |component: &mut dyn AnyComponent| {
            move_made(component, &[Input::action(action), Input::Release { action: action.into() }])?;
            Some(position(component))
        };
        let passed: Vec<_> = self.try_inputs(&[], |it| (0..40).map_while(|_| press(it)).collect()).unwrap();
        for mv in self.unreached.clone() {
            let params = Map::from_iter([("move".to_owned(), mv.as_str().into())]);
            if passed
                .contains(&self.try_inputs(&[], |it| it.call("play", params).map(|_| position(it))).unwrap().unwrap())
            {
                self.unreached.remove(&mv);
            }
        }
    }

    fn run(&mut self, actions: &[&str]) {
        let start = self.try_inputs(&[], |component| component.scene()).unwrap();
        let picks = start.targets.iter().map(|target| vec![click(&target.id)]);
        let (mut queue, mut seen): (VecDeque<_>, _) = ([Vec::new()].into_iter().chain(picks).collect(), HashSet::new());
        while let Some(inputs) = queue.pop_front().filter(|_| !self.unreached.is_empty()) {
            let Some((scene, panel)) = self.try_inputs(&inputs, |it| (it.scene(), it.panel())) else { continue };
            if !seen.insert(format!("{:?} {:?}", panel.held.as_ref().or(panel.cursor.as_ref()), panel.message)) {
                continue;
            }
            match panel.held.as_deref().and_then(|held| scene.target(held)) {
                Some(held) if held.destinations.is_empty() => self.try_everywhere(&inputs, &scene, &held.id),
                Some(held) => self.try_destinations(&inputs, &scene, &held.destinations),
                None if inputs.len() > 1 => continue,
                None => {}
            }
            if inputs.len() <= MAX_ACTIONS {
                queue.extend(actions.iter().map(|action| then(&inputs, Input::action(action))));
            }
        }
    }
}

pub fn every_legal_move_can_be_made_through_the_scene(subject: &Subject) {
    let (mut client, moves, game) = (subject.client(), golden::moves(subject), subject.info());
    let actions: Vec<_> = game.actions.iter().filter(|action| !action.discards).map(|action| action.name).collect();
    let id = client.create(game.name, golden::SEED);
    for (index, mv) in moves.iter().enumerate() {
        if [moves.len() / 3, moves.len() * 2 / 3].contains(&index) {
            let own = id.as_u64().unwrap();
            let (save, legal) = client.host.with(own, |it| (it.save(), texts(it, "legal_moves"))).unwrap();
            // Time passes by itself.
            let unreached = legal.into_iter().filter(|mv| !(game.reflexes && mv.starts_with("tick"))).collect();
            let mut search = Search { host: &mut client.host, save, unreached };
            search.run(&actions);
            game.actions.iter().filter(|action| action.held).for_each(|action| search.try_holding(action.name));
            assert_eq!(search.unreached.first(), None, "{} after {index} moves", game.name);
        }
        client.play(&id, mv.as_str());
    }
}
