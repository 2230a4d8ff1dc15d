//! The user events that are still open. While there is one, waiting for a queue unasked could wait for ever.

use opencl_sys::{cl_context, cl_event};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Those of one context.
struct Open {
    /// Each with the number of references that the program has. Without one, nobody can complete it.
    events: BTreeMap<usize, usize>,
    /// When the first was opened, or the latest ended.
    since: Instant,
}

static OPEN: Mutex<BTreeMap<usize, Open>> = Mutex::new(BTreeMap::new());
static ANY: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn any_open() -> bool {
    ANY.load(Ordering::Acquire)
}

/// Whether the context has had some for that long, and none has ended meanwhile.
pub fn have_stood_for(context: cl_context, time: Duration) -> bool {
    OPEN.lock().get(&context.addr()).is_some_and(|open| open.since.elapsed() >= time)
}

pub fn opened(event: cl_event, context: cl_context) {
    let mut all = OPEN.lock();
    let open = all.entry(context.addr()).or_insert_with(|| Open { events: BTreeMap::new(), since: Instant::now() });
    open.events.insert(event.addr(), 1);
    ANY.store(true, Ordering::Release);
}

/// Call just before the driver is told to end the event.
pub fn ending(event: cl_event) {
    if let Some(open) = OPEN.lock().values_mut().find(|open| open.events.contains_key(&event.addr())) {
        open.since = Instant::now();
    }
}

/// Takes any event. If it is an open user event, `change` gives its new number of references.
#[inline]
pub fn count(event: cl_event, change: impl Fn(usize) -> usize) {
    if any_open() {
        let mut all = OPEN.lock();
        all.retain(|_, Open { events, .. }| {
            if let Some(references @ 1..) = events.remove(&event.addr()).map(&change) {
                events.insert(event.addr(), references);
            }
            !events.is_empty()
        });
        ANY.store(!all.is_empty(), Ordering::Release);
    }
}
