//! One transfer in chunks. Each thread has a lane of two slots: it copies one while the device moves the other.

use super::{Transfer, parallel};
use crate::Direction::{ToDevice, ToHost};
use crate::owned::Event;
use crate::settings::COPY_THREADS;
use crate::{Direction, Host, sys};
use opencl_sys::{CL_FALSE, CL_SUCCESS, cl_int};
use std::ops::Range;
use std::ptr::null;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};

pub const PAGE: usize = 4096;

/// A smaller chunk would spend more time in the driver than on the link.
const LEAST_CHUNK: usize = 512 << 10;

/// A larger one would leave the cache before it is read again.
const MAX_CHUNK: usize = 2 << 20;

struct Pipeline {
    queue: usize,
    mem: usize,
    direction: Direction,
    /// Where in the buffer the transfer starts.
    offset: usize,
    bytes: usize,
    chunk: usize,
    /// How much shorter the first chunk is, so that no two chunks share an element of an array.
    skew: usize,
    next: AtomicUsize,
    status: AtomicI32,
}

/// Moves the transfer's bytes through the memory at `ring`, and returns once no command uses that.
pub unsafe fn run(transfer: &Transfer, offset: usize, ring: Range<usize>) -> cl_int {
    let bytes = transfer.extent.end;
    let lanes = (bytes / (2 * LEAST_CHUNK)).clamp(1, *COPY_THREADS);
    let chunk = (bytes / (4 * lanes)).clamp(LEAST_CHUNK, MAX_CHUNK).min(ring.len() / (2 * lanes)) / PAGE * PAGE;
    let pipeline = Pipeline {
        queue: transfer.queue as usize,
        mem: transfer.mem as usize,
        direction: transfer.direction,
        offset,
        bytes,
        chunk,
        skew: if let Host::Array { offset, .. } = transfer.host { offset % size_of::<u64>() } else { 0 },
        next: AtomicUsize::new(0),
        status: AtomicI32::new(CL_SUCCESS),
    };
    // SAFETY: the host and the buffer hold the bytes, and each lane has two chunks of the ring to itself.
    parallel::run(transfer.host, lanes, |lane, host| unsafe {
        pipeline.lane(host, [0, 1].map(|slot| (ring.start + (2 * lane + slot) * chunk) as *mut u8));
    });
    pipeline.status.into_inner()
}

impl Pipeline {
    /// The next chunk, unless all are taken or one has failed.
    fn claim(&self) -> Option<Range<usize>> {
        let start = self.next.fetch_add(self.chunk, Ordering::Relaxed);
        let range = start.saturating_sub(self.skew)..self.bytes.min(start + self.chunk - self.skew);
        (!range.is_empty() && self.status.load(Ordering::Relaxed) == CL_SUCCESS).then_some(range)
    }

    /// Whether the status is a success. The first failure is the transfer's.
    fn succeeds(&self, status: cl_int) -> bool {
        if status != CL_SUCCESS {
            _ = self.status.compare_exchange(CL_SUCCESS, status, Ordering::Relaxed, Ordering::Relaxed);
        }
        status == CL_SUCCESS
    }

    unsafe fn lane(&self, host: Host, slots: [*mut u8; 2]) {
        let mut moving: [Option<(Event, Range<usize>)>; 2] = [None, None];
        for turn in [0, 1].into_iter().cycle() {
            // SAFETY: a chunk fits its slot, which is copied to or from only while no command uses it.
            unsafe {
                if let Some((event, range)) = moving[turn].take()
                    && self.succeeds(event.wait())
                    && self.direction == ToHost
                {
                    host.copy(ToHost, range, slots[turn]);
                }
                match self.claim() {
                    Some(range) => moving[turn] = self.start(host, range.clone(), slots[turn]).zip(Some(range)),
                    None if moving[1 - turn].is_none() => return,
                    None => {}
                }
            }
        }
    }

    unsafe fn start(&self, host: Host, range: Range<usize>, slot: *mut u8) -> Option<Event> {
        let (queue, mem, offset, size) = (self.queue as _, self.mem as _, self.offset + range.start, range.len());
        // SAFETY: the handles are live, and the chunk lies in the host, the buffer and the slot.
        unsafe {
            let enqueue = if self.direction == ToDevice {
                host.copy(ToDevice, range, slot);
                sys::clEnqueueWriteBuffer
            } else {
                sys::clEnqueueReadBuffer
            };
            let (status, event) =
                Event::of(|event| enqueue(queue, mem, CL_FALSE, offset, size, slot.cast(), 0, null(), event));
            _ = self.succeeds(status) && self.succeeds(sys::clFlush(queue));
            event
        }
    }
}
