//! The commands that move data between host and device.

use crate::Direction::{ToDevice, ToHost};
use crate::extent::{Extent, xyz};
use crate::regions::Lease;
use crate::transfer::staging::Span;
use crate::transfer::{self, driver_memory};
use crate::{Error, Host, Result, flight, gate, sys};
use opencl_sys::*;
use std::ffi::c_void;

// A read and its write differ only in direction, so each pair is written once.

macro_rules! range {
    ($name:ident, $function:ident, $direction:ident) => {
        #[inline(always)]
        pub unsafe fn $name(
            queue: cl_command_queue,
            mem: cl_mem,
            blocking: cl_bool,
            offset: usize,
            size: usize,
            host: Host,
            wait_count: cl_uint,
            waits: *const cl_event,
            event: *mut cl_event,
        ) -> Result<cl_int> {
            let (extent, span) = (Extent::linear(size), Some(Span { offset, wait_count, waits }));
            // SAFETY: the caller's own arguments, with host memory that holds the extent.
            unsafe {
                transfer::run(
                    queue,
                    mem,
                    $direction,
                    blocking,
                    host,
                    extent,
                    span,
                    event,
                    #[inline(always)]
                    move |blocking, address, event| {
                        sys::$function(queue, mem, blocking, offset, size, address, wait_count, waits, event)
                    },
                )
            }
        }
    };
}

macro_rules! rectangle {
    ($name:ident, $function:ident, $direction:ident) => {
        pub unsafe fn $name(
            queue: cl_command_queue,
            mem: cl_mem,
            blocking: cl_bool,
            origin: *const usize,
            host_origin: *const usize,
            region: *const usize,
            row_pitch: usize,
            slice_pitch: usize,
            host_row_pitch: usize,
            host_slice_pitch: usize,
            host: Host,
            wait_count: cl_uint,
            waits: *const cl_event,
            event: *mut cl_event,
        ) -> Result<cl_int> {
            // SAFETY: the caller's own arguments, with host memory that holds the extent.
            unsafe {
                let extent = Extent::rectangle(xyz(host_origin), xyz(region), host_row_pitch, host_slice_pitch)?;
                let enqueue = |blocking, address, event| {
                    sys::$function(
                        queue,
                        mem,
                        blocking,
                        origin,
                        host_origin,
                        region,
                        row_pitch,
                        slice_pitch,
                        host_row_pitch,
                        host_slice_pitch,
                        address,
                        wait_count,
                        waits,
                        event,
                    )
                };
                transfer::run(queue, mem, $direction, blocking, host, extent, None, event, enqueue)
            }
        }
    };
}

macro_rules! pixels {
    ($name:ident, $function:ident, $direction:ident) => {
        pub unsafe fn $name(
            queue: cl_command_queue,
            mem: cl_mem,
            blocking: cl_bool,
            origin: *const usize,
            region: *const usize,
            row: usize,
            slice: usize,
            host: Host,
            wait_count: cl_uint,
            waits: *const cl_event,
            event: *mut cl_event,
        ) -> Result<cl_int> {
            // SAFETY: the caller's own arguments, with host memory that holds the extent.
            unsafe {
                let extent = match Extent::pixels(mem, xyz(region), row, slice) {
                    Err(error) if error.reason().is_none() => return Ok(error.status()),
                    extent => extent?,
                };
                let enqueue = |blocking, address, event| {
                    sys::$function(queue, mem, blocking, origin, region, row, slice, address, wait_count, waits, event)
                };
                transfer::run(queue, mem, $direction, blocking, host, extent, None, event, enqueue)
            }
        }
    };
}

range!(enqueue_read_buffer, clEnqueueReadBuffer, ToHost);
range!(enqueue_write_buffer, clEnqueueWriteBuffer, ToDevice);
rectangle!(enqueue_read_buffer_rect, clEnqueueReadBufferRect, ToHost);
rectangle!(enqueue_write_buffer_rect, clEnqueueWriteBufferRect, ToDevice);
pixels!(enqueue_read_image, clEnqueueReadImage, ToHost);
pixels!(enqueue_write_image, clEnqueueWriteImage, ToDevice);

pub unsafe fn enqueue_map_buffer(
    queue: cl_command_queue,
    mem: cl_mem,
    blocking: cl_bool,
    flags: cl_map_flags,
    offset: usize,
    size: usize,
    wait_count: cl_uint,
    waits: *const cl_event,
    event: *mut cl_event,
    errcode: *mut cl_int,
) -> Result<*mut c_void> {
    let _entered = gate::enter(queue);
    // SAFETY: the caller's own arguments.
    let address = unsafe {
        sys::clEnqueueMapBuffer(queue, mem, blocking, flags, offset, size, wait_count, waits, event, errcode)
    };
    if !address.is_null() {
        driver_memory::add(mem, address, size);
        if blocking == CL_FALSE {
            // SAFETY: the queue has just taken a command.
            unsafe { flight::enqueued(queue, CL_SUCCESS) };
        }
    }
    Ok(address)
}

pub unsafe fn enqueue_svm_memcpy(
    queue: cl_command_queue,
    blocking: cl_bool,
    to: Host,
    from: Host,
    size: usize,
    wait_count: cl_uint,
    waits: *const cl_event,
    event: *mut cl_event,
) -> Result<cl_int> {
    let (Some(target), Some(source)) = (to.address(), from.address()) else {
        return Err(Error::invalid_value("shared virtual memory needs direct buffers: the collector moves arrays"));
    };
    to.check(size, ToHost)?;
    from.check(size, ToDevice)?;
    let (target_lease, source_lease) = (Lease::at(target.addr(), ToHost), Lease::at(source.addr(), ToDevice));
    let _entered = gate::enter(queue);
    // SAFETY: the caller's own arguments, with host memory that holds `size` bytes.
    unsafe {
        let status = sys::clEnqueueSVMMemcpy(queue, blocking, target, source, size, wait_count, waits, event);
        if status == CL_SUCCESS && blocking == CL_FALSE {
            flight::hold(queue, to, ToHost, || target_lease);
            flight::hold(queue, from, ToDevice, || source_lease);
        }
        Ok(status)
    }
}
