//! Queues with commands that may not have ended, and the host memory that those commands use.
//!
//! An event for each small transfer would cost it 30%. So a queue keeps a list of what it uses, and lets go when it is
//! known to be past it: after `clFinish`, after a blocking read if it runs in order, or after a marker that is
//! enqueued now and then. Memory is listed after its command is enqueued, so whoever takes the list and then waits for
//! the queue has waited for all that is on it. Commands are recorded inside their queue's [`gate`].

mod held;
pub mod references;
pub mod regulars;
mod submission;
mod table;

pub use held::{Held, held_buffers};
pub use submission::{are_all_submitted, await_submission};

use crate::gate::{self, Closed};
use crate::info;
use crate::owned::Event;
use crate::regions::Lease;
use crate::{Direction, Host, janitor, rarely, regions, simulator, user_events};
use opencl_sys::*;
use std::sync::atomic::Ordering;
use table::{Batch, Cargo, Flight};

/// A marker is due when the list is this long.
const MAX_LISTED: usize = 64;

/// After this many of the janitor's ticks, a list gets a marker, and our reference to an idle queue goes.
///
/// A call from another thread in the midst of a program's commands slows each of them by 2 µs on NVIDIA. So the marker
/// goes with the program's next command, and the janitor steps in only if there is none.
const MAX_TICKS: u32 = 5;

/// Records a command that uses no host memory, if `status` says that it was enqueued.
#[inline]
pub unsafe fn enqueued(queue: cl_command_queue, status: cl_int) -> cl_int {
    if status == CL_SUCCESS {
        // SAFETY: the queue has just taken a command.
        unsafe { board(queue) };
    }
    status
}

#[inline(always)]
unsafe fn board(queue: cl_command_queue) -> Option<&'static Flight> {
    // SAFETY: the queue has just taken a command.
    let flight = unsafe { Flight::board(queue) }?;
    if flight.ticks.load(Ordering::Relaxed) >= MAX_TICKS {
        mark_if_listed(flight);
    }
    Some(flight)
}

/// For a thread of the program's, whose marker may be held up by another's wait for a user event that it is to complete.
#[cold]
fn mark_if_listed(flight: &Flight) {
    if !flight.has_list() {
        flight.ticks.store(0, Ordering::Relaxed);
    } else if !user_events::any_open() && !simulator::is_in_use() {
        flight.mark();
        flight.reap();
    }
}

/// Holds the memory of a command that was just enqueued, unless the queue holds it already or it is a regular.
#[inline(always)]
pub unsafe fn hold(queue: cl_command_queue, host: Host, direction: Direction, lease: impl FnOnce() -> Option<Lease>) {
    // SAFETY: the queue has just taken a command.
    let (Some(flight), tag) = (unsafe { board(queue) }, held::tag(host, direction)) else { return };
    let has_nothing_to_hold = matches!(host, Host::Raw(_)) && !regions::any();
    if has_nothing_to_hold || (tag != 0 && flight.latest.load(Ordering::Acquire) == tag) || regulars::has(queue, host) {
        return;
    }
    rarely();
    // Borrowing the original would take it out of registers on the path above too.
    let host = &{ host };
    // SAFETY: as above.
    unsafe {
        load(queue, move |flight, Cargo { listed, .. }| {
            if !listed.iter().rev().take(MAX_LISTED).any(|held| held.covers(host, direction)) {
                listed.extend(Held::new(*host, direction, lease()));
            }
            flight.latest.store(tag, Ordering::Release);
        });
    }
    if flight.count_hold() % regulars::HOLDS_PER_ADMISSION == 0 {
        regulars::admit(queue, *host);
    }
}

/// Holds memory until the command that was just enqueued has ended, which its event tells soonest.
pub unsafe fn hold_until(queue: cl_command_queue, event: Option<Event>, held: Option<Held>) {
    // SAFETY: the queue has just taken a command.
    unsafe {
        let Some(event) = event else { return load(queue, |_, cargo| cargo.listed.extend(held)) };
        let batch = Batch { event, is_marker: false, _held: held.into_iter().collect() };
        load(queue, |_, cargo| cargo.batches.push_back(batch));
    }
    Flight::of(queue).into_iter().for_each(Flight::reap);
}

#[inline(never)]
unsafe fn load(queue: cl_command_queue, add: impl FnOnce(&Flight, &mut Cargo)) {
    let (flight, mut state) = loop {
        // SAFETY: the queue has just taken a command.
        let Some(flight) = (unsafe { Flight::board(queue) }) else { return };
        let state = flight.lock();
        // Other code may have retained the queue, and given the program that reference to release.
        if flight.queue() == queue {
            break (flight, state);
        }
    };
    add(flight, &mut state.cargo);
    flight.set_loaded();
    let is_long = state.cargo.listed.len() >= MAX_LISTED;
    drop(state);
    if is_long {
        mark_if_listed(flight);
    }
}

/// Has each of the context's queues hold something until its commands so far have ended.
pub fn hold_in(context: cl_context, held: impl Fn() -> Held) {
    hold_on(in_context(context), held);
}

fn hold_on(flights: impl Iterator<Item = &'static Flight>, held: impl Fn() -> Held) {
    for flight in flights {
        let mut state = flight.lock();
        if state.queue.is_some() && (!flight.has_landed(&state) || gate::is_entered(flight.queue())) {
            state.cargo.listed.push(held());
            flight.set_loaded();
        }
    }
}

fn in_context(context: cl_context) -> impl Iterator<Item = &'static Flight> {
    Flight::all().filter(move |flight| flight.lock().queue.as_ref().and_then(|it| it.context()) == Some(context))
}

/// Runs a call that waits for every command of the queue (`all`) or for its own, and lets go of what it has outwaited.
#[inline(always)]
pub unsafe fn waiting(queue: cl_command_queue, all: bool, call: impl FnOnce() -> cl_int) -> cl_int {
    let _entered = gate::enter(queue);
    // SAFETY: the queue is live.
    let lands =
        |flight: &&Flight| (flight.is_unmarked() || flight.is_loaded()) && (all || unsafe { is_in_order(queue) });
    let mut unloaded = Flight::of(queue).filter(lands).map(Flight::unload);
    let status = call();
    match &mut unloaded {
        // SAFETY: as above.
        Some(it) if status != CL_SUCCESS => unsafe { put_back(queue, it.cargo.take().unwrap_or_default()) },
        Some(_) => janitor::wake(),
        None => {}
    }
    status
}

unsafe fn is_in_order(queue: cl_command_queue) -> bool {
    // SAFETY: the queue is live.
    unsafe { info!(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES) as cl_ulong) }
        .is_ok_and(|properties| properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0)
}

#[cold]
unsafe fn put_back(queue: cl_command_queue, earlier: Cargo) {
    // SAFETY: the queue is live.
    unsafe {
        load(queue, |_, cargo| {
            let later = std::mem::replace(cargo, earlier);
            cargo.listed.extend(later.listed);
            cargo.batches.extend(later.batches);
        });
    }
}

/// Whether every command that came through this library is known to have ended.
pub fn is_idle(queue: cl_command_queue) -> bool {
    Flight::of(queue).is_none_or(|flight| flight.has_landed(&flight.lock()))
}

/// Sends the queue's commands to the device. Any handle will do, live or not.
pub fn flush(queue: cl_command_queue) {
    let unmarked = Flight::of(queue).filter(|flight| flight.is_unmarked());
    unmarked.and_then(|flight| flight.lock().queue.clone()).inspect(|queue| queue.flush());
}

/// The same, with a marker behind them.
fn send(queue: cl_command_queue) {
    if let Some(flight) = Flight::of(queue) {
        if flight.is_unmarked() {
            flight.mark();
        }
        flight.reap();
    }
}

/// Call before the program releases a queue. If that is for good, our own reference goes when its commands have ended.
pub fn close(queue: cl_command_queue) {
    let is_last = references::remove(queue);
    if let Some(flight) = Flight::of(queue) {
        let mut state = flight.lock();
        state.is_closed |= is_last && flight.queue() == queue;
        drop(state);
        send(queue);
    }
}

/// Lets go of what has ended. Call it after the program has waited for something.
#[inline]
pub fn reap() {
    #[cold]
    #[inline(never)]
    fn reap_all() {
        Flight::all().filter(|flight| flight.is_loaded()).for_each(Flight::reap);
    }
    if held_buffers() > 0 {
        reap_all();
    }
}

/// The janitor's tick. Returns whether it needs another.
pub fn tend() -> bool {
    let tick = |flight: &&Flight| {
        let is_due = flight.ticks.fetch_add(1, Ordering::Relaxed) > MAX_TICKS;
        if is_due && flight.has_list() {
            flight.mark();
        }
        flight.reap();
        let queue = flight.queue();
        if is_due && is_idle(queue) && !gate::is_entered(queue) {
            drop(Closed::alone(queue).and_then(|_alone| flight.end(|_| flight.queue() == queue)));
        }
        flight.is_loaded() || !flight.is_unmarked()
    };
    Flight::all().filter(tick).count() > 0
}

/// Whether every queue has ended its commands. Asking starts them towards that.
pub fn have_all_landed() -> bool {
    let has_landed = |queue| {
        !gate::is_entered(queue) && {
            send(queue);
            is_idle(queue)
        }
    };
    Flight::all().filter(|flight| !has_landed(flight.queue())).count() == 0
}
