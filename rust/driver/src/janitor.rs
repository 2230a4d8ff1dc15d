//! The one background thread. It does what no call of the program's is there to do, and sleeps when there is nothing.

use crate::{barrier, flight, kernels, notify, simulator, sub_buffers, trace};
use parking_lot::Mutex;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

type Chore = Box<dyn FnOnce() + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());
static WANTED: AtomicBool = AtomicBool::new(false);
static AT_WORK: Mutex<()> = Mutex::new(());

static THREAD: LazyLock<Option<Thread>> = LazyLock::new(|| spawn("FerroCL janitor", run));

/// Starts a thread that nobody waits for.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Option<Thread> {
    let started = thread::Builder::new().name(name.to_owned()).spawn(work);
    started.inspect_err(|error| log::warn!("cannot start {name}: {error}")).ok().map(|it| it.thread().clone())
}

/// Says that there is something to look after. The janitor then ticks until there is not.
#[inline]
pub fn wake() {
    if !WANTED.load(Ordering::SeqCst) && !WANTED.swap(true, Ordering::SeqCst) {
        THREAD.iter().for_each(Thread::unpark);
    }
}

/// Has the janitor do what a driver's callback may not.
pub fn later(chore: impl FnOnce() + Send + 'static) {
    CHORES.lock().push(Box::new(chore));
    wake();
}

/// Whether it may be inside the driver. Once the exit has begun, it does not start again.
pub fn is_at_work() -> bool {
    AT_WORK.try_lock().is_none()
}

/// Returns whether another is needed.
fn tick() -> bool {
    let chores = std::mem::take(&mut *CHORES.lock());
    chores.into_iter().for_each(|chore| chore());
    let may_call = !simulator::is_in_use();
    notify::pool::tend()
        | (may_call && flight::tend())
        | sub_buffers::tend()
        | kernels::tend()
        | (may_call && trace::collect())
}

fn run() {
    barrier::prepare();
    loop {
        thread::sleep(TICK);
        WANTED.store(false, Ordering::SeqCst);
        let at_work = AT_WORK.lock();
        if crate::exit::has_begun() {
            return;
        }
        let is_busy = tick();
        drop(at_work);
        while !is_busy && !WANTED.load(Ordering::SeqCst) {
            thread::park();
        }
    }
}
