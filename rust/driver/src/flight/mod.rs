//! Queues with commands that may not have ended, and the host memory that those commands use.
//!
//! An event for each small transfer would cost it 30%. So a queue keeps a list of what it uses, and lets go when it is
//! known to be past it: after `clFinish`, after a blocking read if it runs in order, or after a marker that is
//! enqueued now and then. Memory is listed after its command is enqueued, so whoever takes the list and then waits for
//! the queue has waited for all that is on it.

mod held;
mod shard;

pub use held::{Held, held_buffers};

use crate::owned::Event;
use crate::regions::Lease;
use crate::{Direction, Host, janitor, simulator, user_events};
use opencl_sys::{CL_SUCCESS, cl_command_queue, cl_int};
use shard::{Awaited, Batch, FLIGHTS, Shard};
use std::sync::atomic::Ordering;

/// A marker is due when the list is this long, or this many of the janitor's ticks old.
const MAX_LISTED: usize = 64;
const MAX_TICKS: u32 = 5;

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
        send(queue);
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

/// Sends the queue's commands to the device, with a marker behind them. Any handle will do, live or not.
pub fn send(queue: cl_command_queue) {
    let shard = Shard::of(queue);
    if shard.is_occupied() {
        shard.mark(|flight| flight.queue.is(queue) && flight.unmarked);
        shard.reap();
    }
}

/// Call before the program lets go of a queue. Our own reference goes when its commands have ended.
pub fn close(queue: cl_command_queue) {
    drop(Shard::of(queue).take_spare(queue));
    send(queue);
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
    !reap_all(|shard| shard.mark(|flight| flight.unmarked)) && !Awaited::any()
}
