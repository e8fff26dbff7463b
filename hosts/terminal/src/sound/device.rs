//! The system's default sound device, whose library is loaded at run time.

use maudio::audio::sample_rate::SampleRate;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use parlor_core::sound::SAMPLE_RATE;

/// Plays what `fill` writes, until the result is dropped.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Option<Device<i16>> {
    quietly(|| {
        let mut builder = DeviceBuilder::playback().i16();
        builder.playback_channels(1).sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?);
        let mut device = builder.with_callback(move |_, buffer| fill(buffer)).ok()?;
        device.device_start().ok().map(|()| device)
    })
}

/// ALSA complains on standard error of each device that is missing, which would run over the screen.
#[cfg(target_os = "linux")]
fn quietly<T>(act: impl FnOnce() -> Option<T>) -> Option<T> {
    let kept = rustix::io::fcntl_dupfd_cloexec(std::io::stderr(), 3).ok()?;
    rustix::stdio::dup2_stderr(std::fs::File::create("/dev/null").ok()?).ok()?;
    let result = act();
    rustix::stdio::dup2_stderr(kept).ok().and(result)
}

#[cfg(not(target_os = "linux"))]
fn quietly<T>(act: impl FnOnce() -> T) -> T {
    act()
}
