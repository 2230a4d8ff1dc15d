//! Callbacks that the driver fires on the calling thread. They wait until it has returned, and holds no lock.

use super::Delivery;
use std::cell::{Cell, RefCell};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Off,
    Deferring,
    /// Deferring, with something to deliver.
    Deferred,
    Muted,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Off) };
    static DEFERRED: RefCell<Vec<Delivery>> = const { RefCell::new(Vec::new()) };
}

/// Returns the call's result, and the mode that it left.
#[inline(always)]
fn in_mode<T>(mode: Mode, call: impl FnOnce() -> T) -> (T, Mode) {
    struct Restore<'a>(&'a Cell<Mode>, Mode);
    impl Drop for Restore<'_> {
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    // SAFETY: the cell has no destructor, so it lasts as long as this thread. One look-up serves the whole call.
    let current = unsafe { &*MODE.with(std::ptr::from_ref) };
    let _restore = Restore(current, current.replace(mode));
    (call(), current.get())
}

/// Runs a call that does not wait for the device, and then the listeners that it fired.
#[inline(always)]
pub fn deferring<T>(call: impl FnOnce() -> T) -> T {
    let (result, mode) = in_mode(Mode::Deferring, call);
    if mode == Mode::Deferred {
        deliver();
    }
    result
}

#[cold]
fn deliver() {
    DEFERRED.take().into_iter().for_each(Delivery::run);
}

/// Runs a call of our own whose failure is not the program's business: context listeners do not hear of it.
pub fn muted<T>(call: impl FnOnce() -> T) -> T {
    in_mode(Mode::Muted, call).0
}

pub fn is_muted() -> bool {
    MODE.get() == Mode::Muted
}

/// Keeps the delivery for the end of this thread's call, or hands it back if there is none.
pub fn offer(delivery: Delivery) -> Option<Delivery> {
    if matches!(MODE.get(), Mode::Off | Mode::Muted) {
        return Some(delivery);
    }
    MODE.set(Mode::Deferred);
    DEFERRED.with_borrow_mut(|deferred| deferred.push(delivery));
    None
}
