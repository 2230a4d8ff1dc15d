//! Queues with commands that may not have ended, and the host memory that those commands use.
//!
//! An event for each small transfer would cost it 30%. So a queue keeps a list of what it uses, and lets go when it is
//! known to be past it: after `clFinish`, after a blocking read if it runs in order, or after a marker that is
//! enqueued now and then. Memory is listed after its command is enqueued, so whoever takes the list and then waits for
//! the queue has waited for all that is on it.

use crate::owned::{Event, Queue};
use crate::queues::{SHARDS, shard};
use crate::regions::Lease;
use crate::{Direction, Hold, Host, janitor, simulator, sys, user_events};
use opencl_sys::{CL_COMPLETE, CL_SUCCESS, cl_command_queue, cl_int};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// A marker is due when the list is this long, or this many of the janitor's ticks old.
const MAX_LISTED: usize = 64;
const MAX_TICKS: u32 = 5;

static HELD: AtomicUsize = AtomicUsize::new(0);

/// Flights that some thread has taken out to wait for.
static AWAITED: AtomicUsize = AtomicUsize::new(0);

/// Host memory that a command uses.
pub struct Held {
    /// The memory's end, which is the same for every window of a buffer, and what is done to it.
    key: (usize, Direction),
    owner: Option<Hold>,
    lease: Option<Lease>,
}

impl Held {
    /// `None` if there is nothing to hold: the program vouches for the memory.
    pub fn new(host: Host, direction: Direction, lease: Option<Lease>) -> Option<Self> {
        let owner = if let Host::Direct { owner, .. } = host { Some(owner.hold()) } else { None };
        (owner.is_some() || lease.is_some()).then(|| Self::counted(key(host, direction), owner, lease))
    }

    /// A copy of the program's data.
    pub fn copy(bytes: Vec<u8>) -> Self {
        Self::counted((0, Direction::ToDevice), Some(Box::new(bytes)), None)
    }

    fn counted(key: (usize, Direction), owner: Option<Hold>, lease: Option<Lease>) -> Self {
        HELD.fetch_add(1, Ordering::Relaxed);
        Self { key, owner, lease }
    }

    #[inline]
    fn covers(&self, host: Host, direction: Direction) -> bool {
        // While a region of our own is leased, no other memory can have its addresses.
        self.key == key(host, direction)
            && (self.lease.as_ref().is_some_and(|lease| lease.is_ours())
                || matches!((host, &self.owner), (Host::Direct { owner, .. }, Some(hold)) if owner.is_held_by(hold)))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.fetch_sub(1, Ordering::Relaxed);
    }
}

#[inline]
fn key(host: Host, direction: Direction) -> (usize, Direction) {
    (if let Host::Direct { address, length, .. } = host { address.addr() + length } else { 0 }, direction)
}

/// Memory that is free to go once the event has ended.
struct Batch {
    event: Event,
    /// A marker that fails says nothing of the commands before it.
    is_marker: bool,
    _held: Vec<Held>,
}

struct Flight {
    listed: Vec<Held>,
    ticks: u32,
    batches: VecDeque<Batch>,
    /// Whether a command has come since the last marker.
    unmarked: bool,
    /// Whether a marker has failed, so that only `clFinish` can tell when the queue is done.
    is_lost: bool,
    queue: Queue,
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
struct Shard {
    flights: Mutex<Vec<Flight>>,
    /// Spares the lock when there are no flights.
    occupied: AtomicBool,
    /// Spares the lock for a queue whose flight is already `unmarked`.
    recent: AtomicUsize,
    /// The reference of the last flight that was waited for, until the janitor's next tick. The next flight mostly
    /// follows at once, and giving a reference back takes NVIDIA's driver 2 µs.
    spare: Mutex<Option<Queue>>,
}

static FLIGHTS: [Shard; SHARDS] = [const {
    Shard {
        flights: Mutex::new(Vec::new()),
        occupied: AtomicBool::new(false),
        recent: AtomicUsize::new(0),
        spare: Mutex::new(None),
    }
}; SHARDS];

impl Shard {
    #[inline]
    fn of(queue: cl_command_queue) -> &'static Self {
        &FLIGHTS[shard(queue)]
    }

    #[inline]
    fn is_occupied(&self) -> bool {
        self.occupied.load(Ordering::Acquire)
    }

    /// Records a command, and lets `update` add what it uses.
    #[inline]
    unsafe fn board(&self, queue: cl_command_queue, update: impl FnOnce(&mut Flight)) {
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

    fn take_spare(&self, queue: cl_command_queue) -> Option<Queue> {
        self.spare.lock().take_if(|spare| spare.is(queue))
    }

    fn replace_spare(&self, spare: Option<Queue>) {
        let replaced = std::mem::replace(&mut *self.spare.lock(), spare);
        drop(replaced);
    }

    fn take(&self, wanted: impl Fn(&Flight) -> bool) -> Option<Flight> {
        let mut flights = self.flights.lock();
        let at = flights.iter().position(wanted)?;
        self.recent.store(0, Ordering::Release);
        self.occupied.store(flights.len() > 1, Ordering::Release);
        Some(flights.swap_remove(at))
    }

    /// Enqueues a marker for each flight that is `due`. The driver may hold that up behind another thread's wait, so it
    /// is done without the lock.
    fn mark(&self, due: impl Fn(&Flight) -> bool) {
        let _awaited = Awaited::new();
        let flights: Vec<_> = std::iter::from_fn(|| self.take(&due)).collect();
        for mut flight in flights {
            flight.mark();
            self.put_back(flight);
        }
    }

    fn put_back(&self, mut flight: Flight) {
        if let Some(later) = self.take(|later| later.queue == flight.queue) {
            flight.absorb(later);
        }
        let mut flights = self.flights.lock();
        flights.push(flight);
        self.occupied.store(true, Ordering::Release);
        janitor::wake();
    }

    /// Lets go of what has ended. Returns whether anything is still to come.
    fn reap(&self) -> bool {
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

struct Awaited;

impl Awaited {
    fn new() -> Self {
        AWAITED.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        AWAITED.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Records a command that uses no host memory, if `status` says that it was enqueued.
#[inline]
pub unsafe fn enqueued(queue: cl_command_queue, status: cl_int) -> cl_int {
    let shard = Shard::of(queue);
    if status == CL_SUCCESS && shard.recent.load(Ordering::Acquire) != queue.addr() {
        // SAFETY: the queue has just taken a command.
        unsafe { shard.board(queue, |_| ()) };
    }
    status
}

/// Holds the memory of a command that was just enqueued, unless the queue holds it already.
#[inline]
pub unsafe fn hold(queue: cl_command_queue, host: Host, direction: Direction, lease: impl FnOnce() -> Option<Lease>) {
    // SAFETY: the queue has just taken a command.
    unsafe {
        list(queue, |listed| {
            let is_new = !listed.iter().rev().take(MAX_LISTED).any(|held| held.covers(host, direction));
            is_new.then(|| Held::new(host, direction, lease())).flatten()
        });
    }
}

/// Holds memory until the command that was just enqueued has ended, which its event tells soonest.
pub unsafe fn hold_until(queue: cl_command_queue, event: Option<Event>, held: Option<Held>) {
    let shard = Shard::of(queue);
    // SAFETY: the queue has just taken a command.
    unsafe {
        let Some(event) = event else { return list(queue, |_| held) };
        shard.board(queue, |flight| {
            flight.batches.push_back(Batch { event, is_marker: false, _held: held.into_iter().collect() });
        });
    }
    if shard.reap() {
        janitor::wake();
    }
}

#[inline]
unsafe fn list(queue: cl_command_queue, held: impl FnOnce(&[Held]) -> Option<Held>) {
    let (shard, mut is_long) = (Shard::of(queue), false);
    // SAFETY: the queue has just taken a command.
    unsafe {
        shard.board(queue, |flight| {
            if let Some(held) = held(&flight.listed) {
                flight.listed.push(held);
                janitor::wake();
                is_long = flight.listed.len() >= MAX_LISTED;
            }
        });
    }
    // The wait that holds up a marker could be for a user event that this thread is about to complete.
    if is_long && !user_events::any_open() && !simulator::is_in_use() {
        shard.mark(|flight| flight.queue.is(queue));
        shard.reap();
    }
}

/// Runs a call that waits for every command of the queue (`all`) or for its own, and lets go of what it has outwaited.
#[inline(always)]
pub fn waiting(queue: cl_command_queue, all: bool, call: impl FnOnce() -> cl_int) -> cl_int {
    let shard = Shard::of(queue);
    if shard.is_occupied() { outwaiting(shard, queue, all, call) } else { call() }
}

#[inline(never)]
fn outwaiting(shard: &Shard, queue: cl_command_queue, all: bool, call: impl FnOnce() -> cl_int) -> cl_int {
    let flight = shard.take(|flight| flight.queue.is(queue) && (all || flight.queue.is_in_order()));
    let _awaited = Awaited::new();
    let status = call();
    match flight {
        Some(flight) if status != CL_SUCCESS => shard.put_back(flight),
        Some(landed) => {
            shard.replace_spare(Some(landed.queue));
            janitor::wake();
        }
        None => _ = shard.reap(),
    }
    status
}

/// Whether every command that came through this library is known to have ended.
pub fn is_idle(queue: cl_command_queue) -> bool {
    !Shard::of(queue).flights.lock().iter().any(|flight| flight.queue.is(queue))
}

/// Flushes the queue if it has commands that may need that. Any handle will do, live or not.
pub fn flush(queue: cl_command_queue) {
    let shard = Shard::of(queue);
    if let Some(flight) = shard.take(|flight| flight.queue.is(queue) && flight.unmarked) {
        flight.queue.flush();
        shard.put_back(flight);
    }
}

/// Call before the program lets go of a queue. Our own reference goes when its commands have ended.
pub fn close(queue: cl_command_queue) {
    let shard = Shard::of(queue);
    drop(shard.take_spare(queue));
    if shard.is_occupied() {
        shard.mark(|flight| flight.queue.is(queue) && flight.unmarked);
        shard.reap();
    }
}

/// Lets go of what has ended, after `first` has seen each shard that has flights.
fn reap_all(first: impl Fn(&Shard)) -> bool {
    let occupied = FLIGHTS.iter().filter(|shard| shard.is_occupied());
    occupied.inspect(|shard| first(shard)).filter(|shard| shard.reap()).count() > 0
}

/// Lets go of what has ended. Call it after the program has waited for something.
#[inline]
pub fn reap() {
    if held_buffers() > 0 {
        reap_all(|_| ());
    }
}

/// The janitor's tick. Returns whether it needs another.
pub fn tend() -> bool {
    FLIGHTS.iter().for_each(|shard| shard.replace_spare(None));
    reap_all(|shard| {
        shard.flights.lock().iter_mut().filter(|flight| !flight.listed.is_empty()).for_each(|flight| flight.ticks += 1);
        shard.mark(|flight| flight.ticks >= MAX_TICKS);
    })
}

/// Whether every queue has ended its commands. Asking starts them towards that.
pub fn have_all_landed() -> bool {
    !reap_all(|shard| shard.mark(|flight| flight.unmarked)) && AWAITED.load(Ordering::Relaxed) == 0
}

pub fn held_buffers() -> usize {
    HELD.load(Ordering::Relaxed)
}
