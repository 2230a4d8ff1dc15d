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

/// The mode to go back to. A guard, as `MODE.with` would take a whole call out of line.
struct Restore(Mode);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        MODE.set(self.0);
    }
}

/// Runs a call that does not wait for the device, and then the listeners that it fired.
#[inline(always)]
pub fn deferring<T>(call: impl FnOnce() -> T) -> T {
    deferring_if(true, call)
}

/// Calls from one place either way, so that `call` is inlined and its arguments stay in registers.
#[inline(always)]
pub fn deferring_if<T>(defers: bool, call: impl FnOnce() -> T) -> T {
    let defers = defers && super::has_had_entries();
    let restore = defers.then(|| Restore(MODE.replace(Mode::Deferring)));
    let result = call();
    let is_due = defers && MODE.get() == Mode::Deferred;
    drop(restore);
    if is_due {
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
    let _restore = Restore(MODE.replace(Mode::Muted));
    call()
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
