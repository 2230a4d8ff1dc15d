//! Callbacks that the driver fires on the calling thread. They wait until it has returned, and holds no lock.

use super::Delivery;
use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::ptr::NonNull;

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

/// Sets the thread's mode until it is dropped. A guard, as `MODE.with` would take a whole call out of line.
struct Switch {
    mode: NonNull<Cell<Mode>>,
    outer: Mode,
}

impl Switch {
    #[inline(always)]
    fn to(inner: Mode) -> Self {
        // To find a thread's variable is a call in a shared library, which the compiler would make for each use.
        let mode = black_box(MODE.with(|mode| NonNull::from(mode)));
        // SAFETY: the variable has no destructor, so it lasts as long as its thread, which a switch cannot leave.
        Self { mode, outer: unsafe { mode.as_ref() }.replace(inner) }
    }

    #[inline(always)]
    fn mode(&self) -> &Cell<Mode> {
        // SAFETY: as above.
        unsafe { self.mode.as_ref() }
    }
}

impl Drop for Switch {
    #[inline(always)]
    fn drop(&mut self) {
        self.mode().set(self.outer);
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
    let switch = (defers && super::has_had_entries()).then(|| Switch::to(Mode::Deferring));
    let result = call();
    if switch.is_some_and(|switch| switch.mode().get() == Mode::Deferred) {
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
    let _switch = Switch::to(Mode::Muted);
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
