//! One queue's flight, and the table that finds it without a lock.

use super::Held;
use crate::gate::{SHARDS, shard};
use crate::owned::{Event, Queue};
use crate::{janitor, sys, ticker};
use opencl_sys::{CL_COMPLETE, cl_command_queue};
use parking_lot::{Mutex, MutexGuard};
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// Memory that is free to go once the event has ended.
pub struct Batch {
    pub event: Event,
    /// A marker that fails says nothing of the commands before it.
    pub is_marker: bool,
    pub _held: Vec<Held>,
}

#[derive(Default)]
pub struct Cargo {
    /// What waits for the next marker.
    pub listed: Vec<Held>,
    pub batches: VecDeque<Batch>,
}

pub struct State {
    pub cargo: Cargo,
    /// Our reference. Whoever uses it without the lock has a clone.
    pub queue: Option<Arc<Queue>>,
    /// Whether the program has let go of the queue.
    pub is_closed: bool,
}

/// An entry of the table. It is never freed, but serves one queue after another.
#[repr(align(128))]
pub struct Flight {
    /// Null while the entry is free. It changes under the lock.
    queue: AtomicPtr<std::ffi::c_void>,
    /// Whether a command has come since the last marker or wait began.
    is_unmarked: AtomicBool,
    /// Spares the lock when there is no cargo.
    is_loaded: AtomicBool,
    /// The [`tag`](super::held::tag) of something on the list, or 0. It changes under the lock.
    pub latest: AtomicU64,
    /// The janitor's ticks since the last marker or wait.
    pub ticks: AtomicU32,
    /// The threads that are waiting for its commands.
    waiters: AtomicU32,
    holds: AtomicU32,
    state: Mutex<State>,
    next: OnceLock<Box<Flight>>,
}

/// A wait for a flight's commands, with what is free to go after it.
pub struct Unloaded<'a> {
    flight: &'a Flight,
    pub cargo: Option<Cargo>,
}

impl Drop for Unloaded<'_> {
    #[inline]
    fn drop(&mut self) {
        self.flight.waiters.fetch_sub(1, Ordering::Release);
    }
}

static TABLE: [Flight; SHARDS] = [const { Flight::free() }; SHARDS];

/// The shards that have had a flight, a bit for each.
static USED: AtomicU64 = AtomicU64::new(0);

impl Flight {
    const fn free() -> Self {
        let cargo = Cargo { listed: Vec::new(), batches: VecDeque::new() };
        Self {
            queue: AtomicPtr::new(null_mut()),
            is_unmarked: AtomicBool::new(false),
            is_loaded: AtomicBool::new(false),
            latest: AtomicU64::new(0),
            ticks: AtomicU32::new(0),
            waiters: AtomicU32::new(0),
            holds: AtomicU32::new(0),
            state: Mutex::new(State { cargo, queue: None, is_closed: false }),
            next: OnceLock::new(),
        }
    }

    #[inline]
    fn chain(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |flight| flight.next.get().map(Box::as_ref))
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        let used = std::iter::successors(Some(USED.load(Ordering::Acquire)), |bits| Some(bits & bits.wrapping_sub(1)));
        let shards = used.map_while(|bits| TABLE.get(bits.trailing_zeros() as usize));
        shards.flat_map(Self::chain).filter(|flight| !flight.queue().is_null())
    }

    /// Takes any handle. The answer holds for as long as the caller is inside the queue's gate.
    #[inline]
    pub fn of(queue: cl_command_queue) -> Option<&'static Self> {
        TABLE[shard(queue)].chain().find(|flight| flight.queue() == queue)
    }

    /// Records a command that the queue has just taken. `None` if that could only be done by waiting for it.
    #[inline]
    pub unsafe fn board(queue: cl_command_queue) -> Option<&'static Self> {
        // SAFETY: the queue is live.
        let flight = Self::of(queue).or_else(|| unsafe { Self::begin(queue) })?;
        flight.set_unmarked();
        Some(flight)
    }

    #[cold]
    unsafe fn begin(queue: cl_command_queue) -> Option<&'static Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        // SAFETY: the queue is live.
        let Some(reference) = (unsafe { Queue::retain(queue) }) else {
            // SAFETY: as above.
            unsafe { sys::clFinish(queue) };
            return None;
        };
        let _alone = ONE_AT_A_TIME.lock();
        Self::of(queue).or_else(|| {
            USED.fetch_or(1 << shard(queue), Ordering::Release);
            let mut flight = &TABLE[shard(queue)];
            while !flight.queue().is_null() {
                flight = flight.next.get_or_init(|| Box::new(Self::free()));
            }
            let mut state = flight.state.lock();
            (state.queue, state.is_closed) = (Some(Arc::new(reference)), false);
            flight.set_unmarked();
            flight.queue.store(queue, Ordering::Release);
            Some(flight)
        })
    }

    /// Frees the entry if that is `wanted` and the queue has nothing to do. Returns our reference, whose end may be a
    /// context's.
    pub fn end(&self, wanted: impl FnOnce(&State) -> bool) -> Option<Arc<Queue>> {
        let mut state = self.state.lock();
        (wanted(&state) && self.has_landed(&state)).then(|| {
            self.queue.store(null_mut(), Ordering::Release);
            state.queue.take()
        })?
    }

    #[inline]
    pub fn queue(&self) -> cl_command_queue {
        self.queue.load(Ordering::Acquire)
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    #[inline]
    pub fn is_unmarked(&self) -> bool {
        self.is_unmarked.load(Ordering::Acquire)
    }

    #[inline]
    fn set_unmarked(&self) {
        self.is_unmarked.store(true, Ordering::Release);
    }

    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.is_loaded.load(Ordering::Acquire)
    }

    /// Returns how many there have been. Threads that share the queue may miss some.
    #[inline]
    pub fn count_hold(&self) -> u32 {
        let holds = self.holds.load(Ordering::Relaxed).wrapping_add(1);
        self.holds.store(holds, Ordering::Relaxed);
        holds
    }

    /// Whether anything waits for the next marker.
    pub fn has_list(&self) -> bool {
        !self.state.lock().cargo.listed.is_empty()
    }

    /// Call under the lock, after adding to the cargo.
    #[inline]
    pub fn set_loaded(&self) {
        self.is_loaded.store(true, Ordering::Release);
        janitor::wake();
    }

    /// Whether every command has ended, but for any that a call is just enqueuing.
    pub fn has_landed(&self, state: &State) -> bool {
        !self.is_unmarked()
            && !self.is_loaded()
            && self.waiters.load(Ordering::Acquire) == 0
            && state.queue.as_ref().is_none_or(|it| Arc::strong_count(it) == 1)
    }

    /// Call before waiting for every command so far, and keep the result until then.
    #[inline]
    pub fn unload(&self) -> Unloaded<'_> {
        self.waiters.fetch_add(1, Ordering::Relaxed);
        self.ticks.store(0, Ordering::Relaxed);
        self.is_unmarked.store(false, Ordering::Release);
        Unloaded { flight: self, cargo: self.is_loaded().then(|| self.take_cargo(&mut self.state.lock())) }
    }

    fn take_cargo(&self, state: &mut State) -> Cargo {
        self.is_loaded.store(false, Ordering::Release);
        self.latest.store(0, Ordering::Release);
        std::mem::take(&mut state.cargo)
    }

    /// Enqueues a marker. The driver may hold that up behind another thread's wait, so it is done without the lock.
    pub fn mark(&self) {
        let mut state = self.state.lock();
        let Some(queue) = state.queue.clone() else { return };
        self.ticks.store(0, Ordering::Relaxed);
        self.is_unmarked.store(false, Ordering::Release);
        self.latest.store(0, Ordering::Release);
        let listed = std::mem::take(&mut state.cargo.listed);
        match MutexGuard::unlocked(&mut state, || queue.marker()) {
            Some(event) => {
                state.cargo.batches.push_back(Batch { event, is_marker: true, _held: listed });
                self.set_loaded();
            }
            None => finish_aside(queue, listed),
        }
    }

    /// Lets go of what has ended.
    pub fn reap(&self) {
        let (mut state, mut ended) = (self.state.lock(), Vec::new());
        while let Some(batch) = state.cargo.batches.front() {
            match (batch.event.status(), &state.queue) {
                (status, _) if status > CL_COMPLETE => break,
                (..CL_COMPLETE, Some(queue)) if batch.is_marker => {
                    finish_aside(Arc::clone(queue), self.take_cargo(&mut state));
                }
                _ => ended.extend(state.cargo.batches.pop_front()),
            }
        }
        self.is_loaded.store(!state.cargo.listed.is_empty() || !state.cargo.batches.is_empty(), Ordering::Release);
        let is_closed = state.is_closed;
        // Letting go may free memory and wait for the device, so it is done without the lock.
        drop(state);
        drop(ended);
        if is_closed {
            drop(self.end(|state| state.is_closed));
        }
    }
}

/// For a queue whose marker has failed, so that only `clFinish` can tell when it is done with its cargo.
fn finish_aside(queue: Arc<Queue>, cargo: impl Send + 'static) {
    ticker::spawn("FerroCL finish", move || {
        queue.finish();
        drop((cargo, queue));
        janitor::wake();
    });
}
