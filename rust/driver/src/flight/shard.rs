//! The flights of the queues that share a lock.

use super::Held;
use crate::owned::{Event, Queue};
use crate::queues::{SHARDS, shard};
use crate::{janitor, sys};
use opencl_sys::{CL_COMPLETE, cl_command_queue};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

static AWAITED: AtomicUsize = AtomicUsize::new(0);

/// Memory that is free to go once the event has ended.
pub struct Batch {
    pub event: Event,
    /// A marker that fails says nothing of the commands before it.
    pub is_marker: bool,
    pub _held: Vec<Held>,
}

pub struct Flight {
    pub listed: Vec<Held>,
    pub ticks: u32,
    pub batches: VecDeque<Batch>,
    /// Whether a command has come since the last marker.
    pub unmarked: bool,
    /// Whether a marker has failed, so that only `clFinish` can tell when the queue is done.
    is_lost: bool,
    pub queue: Queue,
}

impl Flight {
    fn mark(&mut self) {
        if let Some(event) = self.queue.marker() {
            self.batches.push_back(Batch { event, is_marker: true, _held: std::mem::take(&mut self.listed) });
            (self.ticks, self.unmarked) = (0, false);
        } else {
            self.is_lost = true;
        }
    }

    fn absorb(&mut self, later: Flight) {
        self.listed.extend(later.listed);
        self.batches.extend(later.batches);
        self.unmarked |= later.unmarked;
    }
}

#[repr(align(128))]
pub struct Shard {
    pub flights: Mutex<Vec<Flight>>,
    /// Spares the lock when there are no flights.
    occupied: AtomicBool,
    /// Spares the lock for a queue whose flight is already `unmarked`.
    pub recent: AtomicUsize,
    /// The reference of the last flight that was waited for, until the janitor's next tick. The next flight mostly
    /// follows at once, and giving a reference back takes NVIDIA's driver 2 µs.
    spare: Mutex<Option<Queue>>,
}

pub static FLIGHTS: [Shard; SHARDS] = [const {
    Shard {
        flights: Mutex::new(Vec::new()),
        occupied: AtomicBool::new(false),
        recent: AtomicUsize::new(0),
        spare: Mutex::new(None),
    }
}; SHARDS];

impl Shard {
    #[inline]
    pub fn of(queue: cl_command_queue) -> &'static Self {
        &FLIGHTS[shard(queue)]
    }

    #[inline]
    pub fn is_occupied(&self) -> bool {
        self.occupied.load(Ordering::Acquire)
    }

    /// Records a command, and lets `update` add what it uses.
    #[inline]
    pub unsafe fn board(&self, queue: cl_command_queue, update: impl FnOnce(&mut Flight)) {
        let mut flights = self.flights.lock();
        let at = flights.iter().position(|flight| flight.queue.is(queue)).or_else(|| {
            // SAFETY: the queue has just taken a command.
            let queue = self.take_spare(queue).or_else(|| unsafe { Queue::retain(queue) })?;
            let (listed, ticks, batches, unmarked, is_lost) = Default::default();
            flights.push(Flight { listed, ticks, batches, unmarked, is_lost, queue });
            self.occupied.store(true, Ordering::Release);
            Some(flights.len() - 1)
        });
        if let Some(at) = at {
            flights[at].unmarked = true;
            self.recent.store(queue.addr(), Ordering::Release);
            update(&mut flights[at]);
        } else {
            drop(flights);
            // SAFETY: as above. Nothing can be held for later, so the command must end now.
            unsafe { sys::clFinish(queue) };
        }
    }

    pub fn take_spare(&self, queue: cl_command_queue) -> Option<Queue> {
        self.spare.lock().take_if(|spare| spare.is(queue))
    }

    pub fn replace_spare(&self, spare: Option<Queue>) {
        let replaced = std::mem::replace(&mut *self.spare.lock(), spare);
        drop(replaced);
    }

    pub fn take(&self, wanted: impl Fn(&Flight) -> bool) -> Option<Flight> {
        let mut flights = self.flights.lock();
        let at = flights.iter().position(wanted)?;
        self.recent.store(0, Ordering::Release);
        self.occupied.store(flights.len() > 1, Ordering::Release);
        Some(flights.swap_remove(at))
    }

    /// Enqueues a marker for each flight that is `due`. The driver may hold that up behind another thread's wait, so it
    /// is done without the lock.
    pub fn mark(&self, due: impl Fn(&Flight) -> bool) {
        let _awaited = Awaited::new();
        let flights: Vec<_> = std::iter::from_fn(|| self.take(&due)).collect();
        for mut flight in flights {
            flight.mark();
            self.put_back(flight);
        }
    }

    pub fn put_back(&self, mut flight: Flight) {
        if let Some(later) = self.take(|later| later.queue == flight.queue) {
            flight.absorb(later);
        }
        let mut flights = self.flights.lock();
        flights.push(flight);
        self.occupied.store(true, Ordering::Release);
        janitor::wake();
    }

    /// Lets go of what has ended. Returns whether anything is still to come.
    pub fn reap(&self) -> bool {
        let (mut ended, mut waiting, mut finished) = (Vec::new(), false, false);
        for flight in self.flights.lock().iter_mut() {
            while let Some(batch) = flight.batches.front() {
                match batch.event.status() {
                    status if status > CL_COMPLETE => break,
                    status if status < CL_COMPLETE && batch.is_marker => {
                        flight.is_lost = true;
                        break;
                    }
                    _ => ended.extend(flight.batches.pop_front()),
                }
            }
            waiting |= !flight.listed.is_empty() || !flight.batches.is_empty();
            finished |= is_over(flight);
        }
        // Letting go may free memory and wait for the device, so it is done without the lock.
        drop(ended);
        while let Some(flight) = finished.then(|| self.take(is_over)).flatten() {
            if flight.is_lost {
                let awaited = Awaited::new();
                janitor::spawn("FerroCL finish", move || {
                    flight.queue.finish();
                    drop((flight, awaited));
                });
            }
        }
        waiting
    }
}

fn is_over(flight: &Flight) -> bool {
    flight.is_lost || (!flight.unmarked && flight.batches.is_empty())
}

/// Counts a flight that some thread has taken out, to wait for it or to mark it.
pub struct Awaited;

impl Awaited {
    pub fn any() -> bool {
        AWAITED.load(Ordering::Relaxed) > 0
    }

    pub fn new() -> Self {
        AWAITED.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        AWAITED.fetch_sub(1, Ordering::Relaxed);
    }
}
