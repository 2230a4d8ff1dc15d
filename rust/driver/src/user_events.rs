//! The user events that are still open. While there is one, waiting for a queue unasked could wait for ever.

use crate::platforms;
use opencl_sys::{cl_context, cl_event};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

struct Event {
    context: usize,
    /// How many the program has. Without one, nobody can complete the event.
    references: usize,
}

/// A context that has some.
#[derive(Default)]
struct Context {
    events: usize,
    /// When it was first seen to have these, with none ended since. Few programs ever make us look at the clock.
    since: Option<Instant>,
}

struct Open {
    events: BTreeMap<usize, Event>,
    contexts: BTreeMap<usize, Context>,
}

static OPEN: Mutex<Open> = Mutex::new(Open { events: BTreeMap::new(), contexts: BTreeMap::new() });
static ANY: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn any_open() -> bool {
    ANY.load(Ordering::Acquire)
}

/// Whether the context had some when this was asked that long ago, and none has ended meanwhile.
pub fn have_stood_for(context: cl_context, time: Duration) -> bool {
    let mut open = OPEN.lock();
    open.contexts.get_mut(&context.addr()).is_some_and(|it| it.since.get_or_insert_with(Instant::now).elapsed() >= time)
}

pub fn opened(event: cl_event, context: cl_context) {
    let (context, mut open) = (context.addr(), OPEN.lock());
    open.contexts.entry(context).or_default().events += 1;
    // Other code may have ended and released an event whose handle this one has now.
    if let Some(stale) = open.events.insert(event.addr(), Event { context, references: 1 }) {
        open.leave(stale.context);
    }
    ANY.store(true, Ordering::Release);
}

/// Call just before the driver is told to end the event. It matters only for NVIDIA's.
#[inline]
pub fn ending(event: cl_event) {
    if platforms::is_nvidia_in_use() {
        let Open { events, contexts } = &mut *OPEN.lock();
        if let Some(context) = events.get(&event.addr()).and_then(|event| contexts.get_mut(&event.context)) {
            context.since = None;
        }
    }
}

/// Takes any event. If it is an open user event, `change` gives its new number of references.
#[inline(always)]
pub fn count(event: cl_event, change: fn(usize) -> usize) {
    if any_open() {
        recount(event, change);
    }
}

#[cold]
fn recount(event: cl_event, change: fn(usize) -> usize) {
    let mut open = OPEN.lock();
    let Entry::Occupied(mut event) = open.events.entry(event.addr()) else { return };
    event.get_mut().references = change(event.get().references);
    if event.get().references == 0 {
        let context = event.remove().context;
        open.leave(context);
        ANY.store(!open.events.is_empty(), Ordering::Release);
    }
}

impl Open {
    /// Call when one of the context's events is no longer open.
    fn leave(&mut self, context: usize) {
        if let Entry::Occupied(mut context) = self.contexts.entry(context) {
            context.get_mut().events -= 1;
            if context.get().events == 0 {
                context.remove();
            }
        }
    }
}
