//! Lets one thread keep the others out of a queue: for a transfer that is enqueued in pieces, so that it stays one
//! command to them, and for what a driver cannot do during another call.
//!
//! Every call on a queue passes the gate, and it is rarely closed. So a call only notes in a place of its thread's own
//! that it is inside, and whoever closes the gate pays for the [`barrier`] and looks at every thread.

use crate::barrier;
use opencl_sys::cl_command_queue;
use parking_lot::{Condvar, Mutex};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

/// Queues are spread over this many shards, so that threads with their own queues rarely meet.
pub const SHARDS: usize = u64::BITS as usize;

#[inline]
pub fn shard(queue: cl_command_queue) -> usize {
    ((queue.addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SHARDS.ilog2())) as usize
}

/// The shards that a thread is inside, a bit for each. Only that thread writes it.
#[derive(Default)]
#[repr(align(128))]
struct Place(AtomicU64);

struct Places {
    used: Vec<&'static Place>,
    /// Those of threads that have ended.
    free: Vec<&'static Place>,
}

static PLACES: Mutex<Places> = Mutex::new(Places { used: Vec::new(), free: Vec::new() });

/// The closed shards. It changes under the lock of [`PLACES`].
static CLOSED: AtomicU64 = AtomicU64::new(0);
static OPENED: Condvar = Condvar::new();

thread_local! {
    static MINE: Cell<Option<&'static Place>> = const { Cell::new(None) };
    static LEAVING: Leaving = const { Leaving };
}

struct Leaving;

impl Drop for Leaving {
    fn drop(&mut self) {
        let mut places = PLACES.lock();
        places.used.retain(|place| !is_mine(place));
        places.free.extend(MINE.take());
    }
}

fn is_mine(place: &Place) -> bool {
    MINE.get().is_some_and(|mine| std::ptr::eq(mine, place))
}

#[cold]
fn take_place() -> &'static Place {
    let mut places = PLACES.lock();
    let place = places.free.pop().unwrap_or_else(|| Box::leak(Box::default()));
    places.used.push(place);
    MINE.set(Some(place));
    _ = LEAVING.try_with(|_| ());
    place
}

/// A call that is inside. Calls may nest.
pub struct Entered {
    place: &'static Place,
    outer: u64,
}

/// Waits while the queue's gate is closed.
#[inline(always)]
pub fn enter(queue: cl_command_queue) -> Entered {
    let (place, bit) = (MINE.get().unwrap_or_else(take_place), 1 << shard(queue));
    let outer = place.0.load(Ordering::Relaxed);
    place.0.store(outer | bit, Ordering::Relaxed);
    barrier::light();
    if CLOSED.load(Ordering::Acquire) & bit != 0 {
        wait_outside(place, outer, bit);
    }
    Entered { place, outer }
}

#[cold]
fn wait_outside(place: &Place, outer: u64, bit: u64) {
    place.0.store(outer, Ordering::Release);
    let mut places = PLACES.lock();
    OPENED.wait_while(&mut places, |_| CLOSED.load(Ordering::Relaxed) & bit & !outer != 0);
    place.0.store(outer | bit, Ordering::Relaxed);
}

impl Drop for Entered {
    #[inline(always)]
    fn drop(&mut self) {
        self.place.0.store(self.outer, Ordering::Release);
    }
}

fn is_anyone_in(shards: u64) -> bool {
    PLACES.lock().used.iter().any(|place| place.0.load(Ordering::Acquire) & shards != 0 && !is_mine(place))
}

/// Whether another thread seems to be in a call on the queue, or on one of its shard.
pub fn is_entered(queue: cl_command_queue) -> bool {
    is_anyone_in(1 << shard(queue))
}

/// Shards that no call enters until this is dropped. Its owner calls the driver without entering.
pub struct Closed(u64);

impl Closed {
    /// `None` if another thread has closed any of them.
    fn shards(shards: u64) -> Option<Self> {
        let places = PLACES.lock();
        if CLOSED.load(Ordering::Relaxed) & shards != 0 {
            return None;
        }
        CLOSED.fetch_or(shards, Ordering::Relaxed);
        if !places.used.iter().all(|place| is_mine(place)) {
            barrier::heavy();
        }
        Some(Self(shards))
    }

    /// Closes every queue's gate. Calls may still be inside.
    pub fn all() -> Option<Self> {
        Self::shards(u64::MAX)
    }

    /// Closes the queue's gate, unless a call is inside.
    pub fn alone(queue: cl_command_queue) -> Option<Self> {
        Self::shards(1 << shard(queue)).filter(Self::is_empty)
    }

    pub fn is_empty(&self) -> bool {
        !is_anyone_in(self.0)
    }
}

impl Drop for Closed {
    fn drop(&mut self) {
        let _places = PLACES.lock();
        CLOSED.fetch_and(!self.0, Ordering::Release);
        OPENED.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::AtomicBool;

    #[test]
    fn no_call_is_inside_while_a_thread_is_alone() {
        barrier::prepare();
        let queue = || std::ptr::without_provenance_mut(0x1000);
        let (calls, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
        let intrusions = std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    while !is_over.load(Ordering::Relaxed) {
                        let (_outer, _nested) = (enter(queue()), enter(queue()));
                        calls.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            let is_intruded_on = |_alone: Closed| {
                let before = calls.load(Ordering::Relaxed);
                std::thread::yield_now();
                calls.load(Ordering::Relaxed) != before
            };
            while calls.load(Ordering::Relaxed) == 0 {}
            let closed = std::iter::repeat_with(|| Closed::alone(queue())).flatten();
            let intrusions = closed.take(2000).map(is_intruded_on).filter(|&is| is).count();
            is_over.store(true, Ordering::Relaxed);
            intrusions
        });
        assert_eq!(intrusions, 0);
    }
}
