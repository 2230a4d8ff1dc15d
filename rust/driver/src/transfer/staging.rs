//! Moves memory that cannot stay pinned through a ring that can: the host copies one chunk while the device moves others.

use super::Transfer;
use super::page_lock::{PageLock, context_that_gains};
use super::parallel::Copier;
use crate::owned::Event;
use crate::query::info;
use crate::settings::{COPY_THREADS, PIN_LIMIT};
use crate::{Direction, Error, Result, flight, queues, sys, user_events};
use opencl_sys::*;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::ops::Range;
use std::ptr::null;
use std::sync::atomic::{AtomicUsize, Ordering};

const SLOTS: usize = 4;
const SLOT: usize = 4 << 20;
const PAGE: usize = 4096;

/// Rings that are kept for later. More exist only while that many transfers run at once.
const MAX_IDLE: usize = 4;

const LEAST_ARRAY: usize = 1 << 20;

/// The driver moves direct memory well enough by itself, unless the transfer is this large and this many threads help.
const LEAST_DIRECT: usize = 4 << 20;
const LEAST_THREADS: usize = 4;

/// A ring is pinned once this much would have gone through one, which pays for that.
const LEAST_TRAFFIC: usize = 96 << 20;

static IDLE: Mutex<Vec<Ring>> = Mutex::new(Vec::new());
static TRAFFIC: AtomicUsize = AtomicUsize::new(0);

/// Where in the buffer a transfer starts, and what it waits for.
#[derive(Clone, Copy)]
pub struct Span {
    pub offset: usize,
    pub wait_count: cl_uint,
    pub waits: *const cl_event,
}

struct Ring {
    /// Before `memory`, so that it is dropped first.
    lock: Option<PageLock>,
    memory: Vec<u8>,
}

impl Ring {
    /// An idle ring or a new one, pinned in `context` if that is due.
    unsafe fn take(context: Option<cl_context>, bytes: usize) -> Option<Self> {
        let idle = IDLE.lock().pop();
        let mut ring = idle.unwrap_or(Self { lock: None, memory: Vec::new() });
        ring.memory.try_reserve_exact(SLOTS * SLOT + PAGE).ok()?;
        if let (Some(context), None) = (context, &ring.lock)
            && TRAFFIC.fetch_add(bytes, Ordering::Relaxed) + bytes >= LEAST_TRAFFIC
            && *PIN_LIMIT > 0
        {
            TRAFFIC.store(0, Ordering::Relaxed);
            let start = ring.slot(0) as usize;
            // SAFETY: the context is live, and the lock is dropped before the memory.
            ring.lock = unsafe { PageLock::new(context, start..start + SLOTS * SLOT) };
        }
        Some(ring)
    }

    fn put_back(self) {
        let mut idle = IDLE.lock();
        if idle.len() < MAX_IDLE {
            idle.push(self);
            idle.sort_by_key(|ring| ring.lock.is_some());
        }
    }

    fn slot(&mut self, chunk: usize) -> *mut u8 {
        let start = self.memory.as_mut_ptr();
        start.wrapping_add(start.align_offset(PAGE) + chunk % SLOTS * SLOT)
    }
}

/// Frees the idle rings, but for those that another context has pinned.
pub fn release_context(context: cl_context) {
    let is_freed = |ring: &mut Ring| ring.lock.as_ref().is_none_or(|lock| lock.context == context.addr());
    let freed: Vec<_> = IDLE.lock().extract_if(.., is_freed).collect();
    drop(freed);
}

/// Does the whole transfer through a ring, or nothing if that would be slower or the program could tell.
pub unsafe fn run(transfer: &Transfer) -> Option<cl_int> {
    let (queue, bytes, span) = (transfer.queue, transfer.extent.end, transfer.span?);
    let is_array = transfer.host.address().is_none();
    let pays = if is_array { bytes >= LEAST_ARRAY } else { bytes >= LEAST_DIRECT && *COPY_THREADS >= LEAST_THREADS };
    // An array is copied before the call returns anyway, so its transfer may as well end then, if nothing is in its way.
    let may_block = || {
        transfer.is_blocking()
            || is_array && (transfer.direction == Direction::ToHost || span.wait_count == 0 && flight::is_idle(queue))
    };
    // The pieces have no one event, and no one time for profiling.
    if !pays || !transfer.event.is_null() || user_events::any_open() || !may_block() {
        return None;
    }
    // SAFETY: the handles are live, and the host holds `bytes`.
    unsafe {
        // A range that the driver would refuse must not be half done.
        let size = info!(clGetMemObjectInfo(transfer.mem, CL_MEM_SIZE) as usize).ok()?;
        span.offset.checked_add(bytes).filter(|&end| end <= size)?;
        let mut ring = Ring::take(context_that_gains(queue), bytes)?;
        let is_ready = (is_array || ring.lock.is_some()) && wait_for_earlier(queue, span);
        // Other threads' commands wait from here on, so none of them may be what the queue is waiting for.
        let alone = is_ready.then(|| queues::try_alone(queue)).flatten().filter(|_| !user_events::any_open());
        let result = alone.map(|_alone| pipe(transfer, span.offset, &mut ring));
        ring.put_back();
        Some(result?.map_or_else(|error| error.status, |()| CL_SUCCESS))
    }
}

/// Earlier commands may still be filling the host memory that is to be copied.
unsafe fn wait_for_earlier(queue: cl_command_queue, span: Span) -> bool {
    // SAFETY: the queue and the events are live.
    unsafe {
        flight::waiting(queue, true, || sys::clFinish(queue)) == CL_SUCCESS
            && (span.wait_count == 0 || sys::clWaitForEvents(span.wait_count, span.waits) == CL_SUCCESS)
    }
}

/// The ring's commands. They have ended when this is dropped, so that the ring can be reused after a failure too.
struct Moving(VecDeque<Event>);

impl Moving {
    fn wait_for_oldest(&mut self) -> Result<()> {
        self.0.pop_front().map_or(Ok(()), |event| Error::check(event.wait()))
    }
}

impl Drop for Moving {
    fn drop(&mut self) {
        self.0.iter().for_each(|event| _ = event.wait());
    }
}

unsafe fn pipe(transfer: &Transfer, offset: usize, ring: &mut Ring) -> Result<()> {
    let Transfer { queue, mem, direction, host, .. } = *transfer;
    let bytes = transfer.extent.end;
    let chunk_size = (bytes / SLOTS).next_multiple_of(PAGE).min(SLOT);
    let count = bytes.div_ceil(chunk_size);
    let mut chunk = |index: usize| (index * chunk_size..bytes.min((index + 1) * chunk_size), ring.slot(index));
    let function = if direction == Direction::ToDevice { sys::clEnqueueWriteBuffer } else { sys::clEnqueueReadBuffer };
    let copier = Copier::new(host);
    let mut moving = Moving(VecDeque::with_capacity(SLOTS));

    // SAFETY: each chunk lies in the host memory and in the buffer, and fits its slot. A slot is copied to or from only
    // after its last command has ended.
    unsafe {
        let enqueue = |(range, slot): (Range<usize>, *mut u8), moving: &mut Moving| {
            let (status, event) = Event::of(|event| {
                function(queue, mem, CL_FALSE, offset + range.start, range.len(), slot.cast(), 0, null(), event)
            });
            moving.0.extend(event);
            Error::check(status).and_then(|()| Error::check(sys::clFlush(queue)))
        };
        for step in 0..count + SLOTS {
            if let Some(done) = step.checked_sub(SLOTS) {
                moving.wait_for_oldest()?;
                if direction == Direction::ToHost {
                    let (range, slot) = chunk(done);
                    copier.copy(direction, range, slot);
                }
            }
            if step < count {
                let (range, slot) = chunk(step);
                if direction == Direction::ToDevice {
                    copier.copy(direction, range.clone(), slot);
                }
                enqueue((range, slot), &mut moving)?;
            }
        }
    }
    Ok(())
}
