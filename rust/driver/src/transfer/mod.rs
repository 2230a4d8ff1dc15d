//! Chooses how data gets between host memory and the device.
//!
//! | Host memory | Route |
//! |---|---|
//! | A reused region, on a GPU that gains from it | in place, [pinned](pins) |
//! | Other large ranges on such a GPU, and large arrays anywhere | through the [ring](staging) |
//! | Other arrays | through a copy |
//! | The rest | in place |

pub mod driver_memory;
mod page_lock;
mod parallel;
pub mod pins;
mod pipeline;
pub mod staging;

use crate::extent::Extent;
use crate::flight::{self, Held};
use crate::owned::Event;
use crate::regions::Lease;
use crate::{Direction, Error, Host, Result, gate, rarely};
use opencl_sys::*;
use page_lock::context_that_gains;
use std::cell::Cell;
use std::ffi::c_void;

/// Up to this size pinning gains little. And NVIDIA's driver is done with pageable memory when a non-blocking write
/// returns, which programs rely on.
pub const SMALL: usize = 64 << 10;

/// Up to this size that holds for pinned memory too.
const TINY: usize = 16 << 10;

/// From this size on an event costs nothing beside the transfer, and tells soonest when its memory is free to go.
const WORTH_AN_EVENT: usize = 256 << 10;

/// Each thread keeps the memory of its last blocking copy, up to this size, as new pages cost more than the copy does.
const MAX_SPARE: usize = 1 << 20;

thread_local!(static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

/// Enqueues the command: blocking or not, with that host address, and that place for its event.
pub trait Enqueue: Fn(cl_bool, *mut c_void, *mut cl_event) -> cl_int {}

impl<F: Fn(cl_bool, *mut c_void, *mut cl_event) -> cl_int> Enqueue for F {}

/// `span` is set for a plain range of a buffer, which can be moved in pieces.
///
/// A tiny transfer makes no [`Transfer`] and borrows nothing, so that its arguments stay in registers.
#[inline(always)]
pub unsafe fn run(
    queue: cl_command_queue,
    mem: cl_mem,
    direction: Direction,
    blocking: cl_bool,
    host: Host,
    extent: Extent,
    span: Option<staging::Span>,
    event: *mut cl_event,
    enqueue: impl Enqueue + Copy,
) -> Result<cl_int> {
    host.check(extent.end, direction)?;
    // SAFETY: the handles are live, and the host holds the extent. Its owner keeps it until the call returns.
    unsafe {
        // No route but one suits these, so the region is looked up only if it must be held.
        let Some(address) = host.address().filter(|_| extent.end <= TINY) else {
            rarely();
            return Transfer { queue, mem, direction, blocking, host, extent, span, event }.route(&{ enqueue });
        };
        if blocking != CL_FALSE {
            return Ok(wait_for(
                queue,
                direction,
                #[inline(always)]
                move || enqueue(CL_TRUE, address, event),
            ));
        }
        let _entered = gate::enter(queue);
        let status = enqueue(CL_FALSE, address, event);
        if status == CL_SUCCESS {
            flight::hold(queue, host, direction, move || Lease::at(address.addr(), direction));
        }
        Ok(status)
    }
}

/// Runs a blocking transfer.
#[inline(always)]
unsafe fn wait_for(queue: cl_command_queue, direction: Direction, call: impl FnOnce() -> cl_int) -> cl_int {
    // In OpenCL 1.2, a blocking write may return once it has a copy of its data, with earlier commands still to run.
    if direction == Direction::ToDevice {
        let _entered = gate::enter(queue);
        return call();
    }
    // SAFETY: the queue is live.
    unsafe { flight::waiting(queue, false, call) }
}

pub struct Transfer<'a> {
    queue: cl_command_queue,
    mem: cl_mem,
    direction: Direction,
    blocking: cl_bool,
    host: Host<'a>,
    extent: Extent,
    span: Option<staging::Span>,
    event: *mut cl_event,
}

impl Transfer<'_> {
    #[inline(never)]
    unsafe fn route(&self, enqueue: &dyn Enqueue) -> Result<cl_int> {
        // SAFETY: the handles are live, and the host holds the extent.
        unsafe {
            let Some(address) = self.host.address() else {
                return staging::run(self).map_or_else(|| self.through_copy(enqueue), Ok);
            };
            let mut lease = Lease::at(address.addr(), self.direction);
            let bytes = self.extent.bytes();
            if bytes > SMALL {
                if let Some(status) = self.speed_up(address.addr(), &mut lease) {
                    return Ok(status);
                }
            } else if bytes > TINY && lease.as_ref().is_some_and(|lease| self.would_read_late(lease)) {
                return self.through_copy(enqueue);
            }
            Ok(self.in_place(address, lease, enqueue))
        }
    }

    fn is_blocking(&self) -> bool {
        self.blocking != CL_FALSE
    }

    /// Pins the memory if that is due. Failing that, does the whole transfer through the ring if it can.
    unsafe fn speed_up(&self, address: usize, lease: &mut Option<Lease>) -> Option<cl_int> {
        // SAFETY: the handles are live, and the host holds the extent.
        unsafe {
            let context = context_that_gains(self.queue)?;
            if address == 0 || driver_memory::overlaps(address..address.saturating_add(self.extent.end)) {
                return None;
            }
            if let (None, Host::Direct { owner, .. }) = (&lease, self.host)
                && pins::is_worth_watching(address, self.extent.bytes())
            {
                *lease = Lease::watching(owner, address, self.direction, usize::MAX);
            }
            let is_pinned = lease.as_ref().is_some_and(|it| pins::note(it, context, self.mem, self.extent.bytes()));
            if is_pinned { None } else { staging::run(self) }
        }
    }

    /// Whether our pin would make the driver read this memory later than the program is used to.
    unsafe fn would_read_late(&self, lease: &Lease) -> bool {
        self.direction == Direction::ToDevice
            && !self.is_blocking()
            && lease.pinning.is_pinned()
            && !lease.awaits_data()
            // SAFETY: the queue is live.
            && unsafe { context_that_gains(self.queue) }.is_some()
    }

    #[inline]
    unsafe fn in_place(&self, address: *mut c_void, lease: Option<Lease>, enqueue: &dyn Enqueue) -> cl_int {
        // SAFETY: the memory is held by the caller until it returns, and by the queue from then on.
        unsafe {
            if self.is_blocking() {
                return self.blocking(address, enqueue);
            }
            let _entered = gate::enter(self.queue);
            let (status, event) = self.non_blocking(address, enqueue);
            match event {
                Some(_) => flight::hold_until(self.queue, event, Held::new(self.host, self.direction, lease)),
                None if status == CL_SUCCESS => flight::hold(self.queue, self.host, self.direction, || lease),
                None => {}
            }
            status
        }
    }

    /// Gives the driver a copy of the host memory. A read blocks, as the data must then be copied back.
    unsafe fn through_copy(&self, enqueue: &dyn Enqueue) -> Result<cl_int> {
        let is_blocking = self.is_blocking() || self.direction == Direction::ToHost;
        let mut copy = if is_blocking { SPARE.take() } else { Vec::new() };
        copy.try_reserve_exact(self.extent.end).map_err(|_| {
            Error::refusal(CL_OUT_OF_HOST_MEMORY, format!("no memory for a copy of {} bytes", self.extent.end))
        })?;
        let address = copy.as_mut_ptr();
        // SAFETY: the host and the copy both hold the extent, and only its rows are read after they were written.
        unsafe {
            let copy_rows = || {
                self.extent.rows().for_each(|row| self.host.copy(self.direction, row.clone(), address.add(row.start)));
            };
            if self.direction == Direction::ToDevice {
                copy_rows();
            }
            if is_blocking {
                let status = self.blocking(address.cast(), enqueue);
                if status == CL_SUCCESS && self.direction == Direction::ToHost {
                    copy_rows();
                }
                if copy.capacity() <= MAX_SPARE {
                    SPARE.set(copy);
                }
                return Ok(status);
            }
            let _entered = gate::enter(self.queue);
            let (status, event) = self.non_blocking(address.cast(), enqueue);
            if status == CL_SUCCESS {
                flight::hold_until(self.queue, event, Some(Held::value(copy)));
            }
            Ok(status)
        }
    }

    unsafe fn blocking(&self, address: *mut c_void, enqueue: &dyn Enqueue) -> cl_int {
        // SAFETY: the queue is live.
        unsafe { wait_for(self.queue, self.direction, || enqueue(CL_TRUE, address, self.event)) }
    }

    /// Returns the status, and for a large transfer its event.
    #[inline]
    unsafe fn non_blocking(&self, address: *mut c_void, enqueue: &dyn Enqueue) -> (cl_int, Option<Event>) {
        if self.extent.bytes() < WORTH_AN_EVENT {
            return (enqueue(CL_FALSE, address, self.event), None);
        }
        // SAFETY: the program's place for the event is null or has room.
        unsafe { Event::shared(self.event, |event| enqueue(CL_FALSE, address, event)) }
    }
}
