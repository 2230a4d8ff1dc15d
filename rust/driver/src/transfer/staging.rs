//! Moves memory that cannot stay pinned through a ring that can.

use super::Transfer;
use super::page_lock::{PageLock, context_that_gains};
use super::pipeline::{self, PAGE};
use crate::gate::Closed;
use crate::info;
use crate::settings::{COPY_THREADS, PIN_LIMIT};
use crate::{Direction, flight, platforms, sys, user_events};
use opencl_sys::*;
use parking_lot::Mutex;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

const SIZE: usize = 16 << 20;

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
        ring.memory.try_reserve_exact(SIZE + PAGE).ok()?;
        if let (Some(context), None) = (context, &ring.lock)
            && TRAFFIC.fetch_add(bytes, Ordering::Relaxed) + bytes >= LEAST_TRAFFIC
            && *PIN_LIMIT > 0
        {
            TRAFFIC.store(0, Ordering::Relaxed);
            // SAFETY: the context is live, and the lock is dropped before the memory.
            ring.lock = unsafe { PageLock::new(context, ring.addresses()) };
        }
        Some(ring)
    }

    /// Keeps the ring for later, unless its pin may be all that keeps a context that was released while it was out.
    fn put_back(self, releases_before: usize) {
        let mut idle = IDLE.lock();
        if idle.len() < MAX_IDLE && platforms::context_releases() == releases_before {
            idle.push(self);
            idle.sort_by_key(|ring| ring.lock.is_some());
        }
    }

    fn addresses(&mut self) -> Range<usize> {
        let start = (self.memory.as_mut_ptr() as usize).next_multiple_of(PAGE);
        start..start + SIZE
    }
}

/// Frees the idle rings, but for those that another context has pinned. Call it after
/// [`platforms::forget_contexts`], so that no ring which is out can come back unnoticed.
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
    // An array is copied before the call returns anyway, so its transfer may as well end then, if nothing is in its
    // way.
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
        let releases = platforms::context_releases();
        let mut ring = Ring::take(context_that_gains(queue), bytes)?;
        let is_ready = (is_array || ring.lock.is_some()) && wait_for_earlier(queue, span);
        // Other threads' commands wait from here on, so none of them may be what the queue is waiting for.
        let alone = is_ready.then(|| Closed::alone(queue)).flatten().filter(|_| !user_events::any_open());
        let status = alone.map(|_alone| pipeline::run(transfer, span.offset, ring.addresses()));
        ring.put_back(releases);
        status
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
