//! Seeded damage, for the runs that are part of the tests.

use parlor_core::Random;

const ROUNDS: usize = 400;
const AWKWARD: [&str; 16] = [
    "0",
    "-1",
    "255",
    "4294967296",
    "99999999999999999999",
    "\n",
    "\r",
    "\0",
    "\u{1b}[2J",
    "é",
    "🂡",
    "\"",
    "(",
    "{",
    "[",
    "<",
];

fn damage(bytes: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    let mut place = |length: usize| random.below(length as u32 + 1) as usize;
    let (start, from) = (place(bytes.len()), place(other.len()));
    let (end, to) = ((start + place(6)).min(bytes.len()), (from + place(12)).min(other.len()));
    match place(5) {
        0 => bytes.truncate(start),
        1 => drop(bytes.drain(start..end)),
        2 => drop(bytes.splice(start..end, AWKWARD[place(AWKWARD.len() - 1)].bytes())),
        3 => drop(bytes.splice(start..end, other[from..to].iter().copied())),
        4 => drop(bytes.splice(start..start, other[from..to].repeat(place(40)))),
        _ => bytes.get_mut(start).into_iter().for_each(|byte| *byte ^= 1 << place(7)),
    }
}

pub fn run(check: fn(&[u8]), samples: &[String]) {
    let mut random = Random::new(1);
    samples.iter().for_each(|sample| check(sample.as_bytes()));
    for sample in samples.iter().cycle().take(ROUNDS) {
        let mut bytes = sample.clone().into_bytes();
        for _ in 0..=random.below(3) {
            damage(&mut bytes, random.choose(samples).unwrap().as_bytes(), &mut random);
        }
        let outcome = std::panic::catch_unwind(|| check(&bytes));
        assert!(outcome.is_ok(), "the input was \"{}\"", bytes.escape_ascii());
    }
}
