//! Silence, on a system for which the sound library has no bindings.

pub(super) fn open(_fill: impl FnMut(&mut [i16])) -> Option<()> {
    None
}
