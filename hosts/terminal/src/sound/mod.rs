//! Plays a game's sounds, on a thread of its own so that no frame waits for a device.

#[cfg_attr(
    not(any(
        all(target_os = "linux", target_env = "gnu", any(target_arch = "x86_64", target_arch = "aarch64")),
        all(target_env = "msvc", target_arch = "x86_64"),
        target_os = "macos"
    )),
    path = "no_device.rs"
)]
mod device;
mod mixer;

use mixer::Mixer;
use parlor_core::sound::Cue;
use parlor_host::Entry;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// The device is closed after this much silence, because an open one uses the processor.
const IDLE: Duration = Duration::from_secs(15);

enum Order {
    Effect(String, f32),
    Music(Option<Cue>),
}

/// Falls silent when it is dropped.
pub(crate) struct Speaker {
    orders: Sender<Order>,
    music: Option<Cue>,
}

impl Speaker {
    pub fn new(game: Entry) -> Self {
        let (orders, received) = mpsc::channel();
        std::thread::spawn(move || serve(&game, &received));
        Self { orders, music: None }
    }

    pub fn play(&self, name: &str, volume: f32) {
        let _ = self.orders.send(Order::Effect(name.into(), volume));
    }

    pub fn set_music(&mut self, music: Option<Cue>) {
        if std::mem::replace(&mut self.music, music) != music {
            let _ = self.orders.send(Order::Music(music));
        }
    }
}

fn serve(game: &Entry, orders: &Receiver<Order>) {
    let (mixer, mut output) = (Arc::new(Mutex::new(Mixer::default())), None);
    let lock = |mixer: &Mutex<Mixer>, act: &mut dyn FnMut(&mut Mixer)| {
        act(&mut mixer.lock().unwrap_or_else(PoisonError::into_inner));
    };
    let mut rendered = HashMap::<String, Arc<[i16]>>::new();
    let mut samples =
        |name: &str| rendered.entry(name.into()).or_insert_with(|| game.sound(name).unwrap_or_default().into()).clone();
    let mut has_music = false;
    loop {
        match orders.recv_timeout(if output.is_some() && !has_music { IDLE } else { Duration::MAX }) {
            Ok(Order::Effect(name, volume)) => {
                let sound = samples(&name);
                lock(&mixer, &mut |mixer| mixer.add(sound.clone(), volume));
            }
            Ok(Order::Music(cue)) => {
                let music = cue.map(|cue| (samples(cue.name), cue.volume));
                has_music = music.is_some();
                lock(&mixer, &mut |mixer| mixer.set_music(music.clone()));
            }
            Err(RecvTimeoutError::Timeout) => {
                output = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if output.is_none() {
            let mixer = mixer.clone();
            // With no device there is nothing to do, now or later.
            let Some(opened) = device::open(move |buffer| lock(&mixer, &mut |mixer| mixer.fill(buffer))) else {
                return;
            };
            output = Some(opened);
        }
    }
}
