//! The thread that does what no call of the program's is there to do.

use crate::ticker::Ticker;
use crate::{barrier, flight, notify, simulator, sub_buffers, trace};
use parking_lot::Mutex;
use std::time::Duration;

pub type Chore = Box<dyn FnOnce() + Send>;

static JANITOR: Ticker = Ticker::new("FerroCL janitor", Duration::from_millis(10), tick);
static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());

#[inline]
pub fn wake() {
    JANITOR.wake();
}

/// Has the janitor do what a driver's callback may not.
pub fn later(chore: impl FnOnce() + Send + 'static) {
    CHORES.lock().push(Box::new(chore));
    wake();
}

fn tick() -> bool {
    barrier::prepare();
    let chores = std::mem::take(&mut *CHORES.lock());
    chores.into_iter().for_each(|chore| chore());
    let may_call = !simulator::is_in_use();
    notify::pool::tend() | (may_call && flight::tend()) | sub_buffers::tend() | (may_call && trace::collect())
}
