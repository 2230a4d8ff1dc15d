//! A background thread that ticks for as long as it has something to look after, and sleeps otherwise.

use crate::exit;
use parking_lot::RwLock;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

/// Read during each tick.
static AT_WORK: RwLock<()> = RwLock::new(());

/// Whether any may be inside the driver. Once the exit has begun, none starts again.
pub fn is_any_at_work() -> bool {
    AT_WORK.try_write().is_none()
}

/// Starts a thread that nobody waits for.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Option<Thread> {
    let started = thread::Builder::new().name(name.to_owned()).spawn(work);
    started.inspect_err(|error| log::warn!("cannot start {name}: {error}")).ok().map(|it| it.thread().clone())
}

pub struct Ticker {
    name: &'static str,
    pause: Duration,
    /// Returns whether it needs another.
    tick: fn() -> bool,
    is_wanted: AtomicBool,
    thread: OnceLock<Option<Thread>>,
}

impl Ticker {
    pub const fn new(name: &'static str, pause: Duration, tick: fn() -> bool) -> Self {
        Self { name, pause, tick, is_wanted: AtomicBool::new(false), thread: OnceLock::new() }
    }

    /// Says that there is something to look after.
    #[inline]
    pub fn wake(&'static self) {
        if !self.is_wanted.load(Ordering::SeqCst) && !self.is_wanted.swap(true, Ordering::SeqCst) {
            self.thread.get_or_init(|| spawn(self.name, || self.run())).iter().for_each(Thread::unpark);
        }
    }

    fn run(&self) {
        loop {
            thread::sleep(self.pause);
            self.is_wanted.store(false, Ordering::SeqCst);
            let at_work = AT_WORK.read();
            if exit::has_begun() {
                return;
            }
            let is_busy = (self.tick)();
            drop(at_work);
            while !is_busy && !self.is_wanted.load(Ordering::SeqCst) {
                thread::park();
            }
        }
    }
}
