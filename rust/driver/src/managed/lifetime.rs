//! The calls that begin and end the objects that this crate keeps something for.

use crate::transfer::{driver_memory, pins, staging};
use crate::{Result, flight, kernels, notify, platforms, simulator, sub_buffers, sys, trace, user_events};
use opencl_sys::*;
use std::ffi::c_void;

pub unsafe fn retain_context(context: cl_context) -> Result<cl_int> {
    // SAFETY: the caller's own argument.
    let status = unsafe { sys::clRetainContext(context) };
    if status == CL_SUCCESS {
        notify::context_retained(context);
    }
    Ok(status)
}

pub unsafe fn release_context(context: cl_context) -> Result<cl_int> {
    platforms::forget_contexts();
    kernels::leave_context(context);
    pins::release_context(context);
    staging::release_context(context);
    let _listener = notify::context_releasing(context);
    // SAFETY: the caller's own argument.
    Ok(unsafe { sys::clReleaseContext(context) })
}

pub unsafe fn create_command_queue(
    context: cl_context,
    device: cl_device_id,
    properties: cl_command_queue_properties,
    errcode: *mut cl_int,
) -> Result<cl_command_queue> {
    // SAFETY: the caller's own arguments. Every device can profile.
    unsafe {
        platforms::notice(device);
        Ok(sys::clCreateCommandQueue(context, device, properties | trace::queue_properties(), errcode))
    }
}

pub unsafe fn create_command_queue_with_properties(
    context: cl_context,
    device: cl_device_id,
    properties: *const cl_ulong,
    errcode: *mut cl_int,
) -> Result<cl_command_queue> {
    // SAFETY: the caller's own arguments, whose properties are null or pairs up to a zero name.
    unsafe {
        platforms::notice(device);
        if trace::queue_properties() == 0 {
            return Ok(sys::clCreateCommandQueueWithProperties(context, device, properties, errcode));
        }
        let mut traced = vec![CL_QUEUE_PROPERTIES.into(), trace::queue_properties()];
        let mut pair = properties;
        while !pair.is_null() && *pair != 0 {
            if *pair == traced[0] {
                traced[1] |= *pair.add(1);
            } else {
                traced.extend([*pair, *pair.add(1)]);
            }
            pair = pair.add(2);
        }
        traced.push(0);
        Ok(sys::clCreateCommandQueueWithProperties(context, device, traced.as_ptr(), errcode))
    }
}

pub unsafe fn retain_command_queue(queue: cl_command_queue) -> Result<cl_int> {
    // SAFETY: the caller's own argument.
    let status = unsafe { sys::clRetainCommandQueue(queue) };
    if status == CL_SUCCESS {
        flight::references::add(queue);
    }
    Ok(status)
}

pub unsafe fn release_command_queue(queue: cl_command_queue) -> Result<cl_int> {
    // SAFETY: the caller's own argument.
    unsafe {
        if simulator::is_in_use() {
            // Its release would run the queue anyway.
            finish(queue)?;
        }
        flight::close(queue);
        trace::close(queue);
        Ok(sys::clReleaseCommandQueue(queue))
    }
}

#[inline(always)]
pub unsafe fn finish(queue: cl_command_queue) -> Result<cl_int> {
    // SAFETY: the caller's own argument.
    Ok(unsafe { flight::waiting(queue, true, || sys::clFinish(queue)) })
}

pub unsafe fn create_sub_buffer(
    buffer: cl_mem,
    flags: cl_mem_flags,
    create_type: cl_buffer_create_type,
    create_info: *const c_void,
    errcode: *mut cl_int,
) -> Result<cl_mem> {
    // SAFETY: the caller's own arguments. A region is an origin and a size.
    unsafe {
        let is_region = create_type == CL_BUFFER_CREATE_TYPE_REGION && !create_info.is_null();
        let region = is_region.then(|| create_info.cast::<[usize; 2]>().read_unaligned());
        let range = region.and_then(|[origin, size]| Some((origin, origin.checked_add(size)?)));
        let call = || sys::clCreateSubBuffer(buffer, flags, create_type, create_info, errcode);
        Ok(sub_buffers::create(buffer, range, call))
    }
}

#[inline(always)]
pub unsafe fn release_mem_object(mem: cl_mem) -> Result<cl_int> {
    pins::release_mem(mem);
    let _host_memory = driver_memory::release(mem);
    // SAFETY: the caller's own argument.
    Ok(unsafe { sub_buffers::release(mem) })
}

#[inline(always)]
pub unsafe fn release_kernel(kernel: cl_kernel) -> Result<cl_int> {
    // SAFETY: the caller's own argument.
    Ok(unsafe { kernels::release(kernel) })
}

pub unsafe fn create_user_event(context: cl_context, errcode: *mut cl_int) -> Result<cl_event> {
    // SAFETY: the caller's own arguments.
    let event = unsafe { sys::clCreateUserEvent(context, errcode) };
    if !event.is_null() {
        user_events::opened(event, context);
    }
    Ok(event)
}

pub unsafe fn set_user_event_status(event: cl_event, execution_status: cl_int) -> Result<cl_int> {
    user_events::ending(event);
    // SAFETY: the caller's own arguments.
    let status = unsafe { sys::clSetUserEventStatus(event, execution_status) };
    if status == CL_SUCCESS {
        user_events::count(event, |_| 0);
        if execution_status < CL_COMPLETE {
            notify::after_failure();
        }
    }
    Ok(status)
}

#[inline(always)]
pub unsafe fn retain_event(event: cl_event) -> Result<cl_int> {
    user_events::count(event, |references| references + 1);
    // SAFETY: the caller's own argument.
    Ok(unsafe { sys::clRetainEvent(event) })
}

#[inline(always)]
pub unsafe fn release_event(event: cl_event) -> Result<cl_int> {
    user_events::count(event, |references| references - 1);
    // SAFETY: the caller's own argument.
    Ok(unsafe { sys::clReleaseEvent(event) })
}
