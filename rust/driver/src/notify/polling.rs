//! Events that a thread of ours asks about, in place of `clSetEventCallback`.
//!
//! NVIDIA's driver holds a queue up until it has called back, even for an event that is complete, and that takes a
//! lock. Some of its other calls hold that lock while they wait for the queue, and then neither ever ends.

use super::event_reached;
use crate::owned::Event;
use crate::{exit, flight, ticker};
use opencl_sys::{CL_COMPLETE, cl_int};
use parking_lot::{Condvar, Mutex};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// The pause between two looks is a sixteenth of the wait so far, up to this.
const MAX_PAUSE: Duration = Duration::from_millis(1);

/// A sleep cannot be shorter than this.
const MIN_PAUSE: Duration = Duration::from_micros(50);

struct Awaited {
    event: Arc<Event>,
    status: cl_int,
    id: usize,
}

impl Awaited {
    /// Takes the event's status, and gives itself back unless it has fired.
    fn fire_if_due(self, now: cl_int) -> Option<Self> {
        if now > self.status {
            return Some(self);
        }
        let reported = if now < CL_COMPLETE { now } else { self.status };
        event_reached(self.event.handle(), reported, std::ptr::without_provenance_mut(self.id));
        None
    }
}

static NEW: Mutex<Vec<Awaited>> = Mutex::new(Vec::new());
static ARRIVED: Condvar = Condvar::new();

/// Fires the entry once the event has reached the status, or has failed. Returns false if there is no thread to do so.
pub fn watch(event: Arc<Event>, status: cl_int, id: usize) -> bool {
    static IS_RUNNING: LazyLock<bool> = LazyLock::new(|| ticker::spawn("FerroCL events", run).is_some());
    let now = event.status();
    let Some(awaited) = (Awaited { event, status, id }).fire_if_due(now) else { return true };
    if *IS_RUNNING {
        // The program may only wait for its listener, and nothing else would send the command to the device.
        awaited.event.queue().into_iter().for_each(flight::flush);
        NEW.lock().push(awaited);
        ARRIVED.notify_one();
    }
    *IS_RUNNING
}

/// Fires the entries whose time has come, in order, and returns the others.
fn fire_due(pending: Vec<Awaited>) -> Vec<Awaited> {
    // Last first: if a command has ended, then so have those before it in its queue by the time that they are asked.
    let statuses: Vec<cl_int> = pending.iter().rev().map(|awaited| awaited.event.status()).collect();
    pending.into_iter().zip(statuses.into_iter().rev()).filter_map(|(awaited, now)| awaited.fire_if_due(now)).collect()
}

fn run() {
    let (mut pending, mut last_news) = (Vec::new(), Instant::now());
    while !exit::has_begun() {
        let mut new = NEW.lock();
        let pause = (last_news.elapsed() / 16).min(MAX_PAUSE);
        if new.is_empty() && pause >= MIN_PAUSE {
            if pending.is_empty() { ARRIVED.wait(&mut new) } else { _ = ARRIVED.wait_for(&mut new, pause) }
        }
        let (has_new, look_began) = (!new.is_empty(), Instant::now());
        pending.append(&mut new);
        drop(new);

        let count = pending.len();
        pending = fire_due(pending);
        if has_new || pending.len() < count {
            last_news = Instant::now();
        }
        // Asking takes the driver's lock, so the program gets at least as long as a look has taken.
        match look_began.elapsed() {
            look if look >= MIN_PAUSE => std::thread::sleep(look),
            _ => std::thread::yield_now(),
        }
    }
}
