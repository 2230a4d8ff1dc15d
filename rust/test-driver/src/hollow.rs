//! Answers to calls that the real driver never sees.

use crate::function::{Call, Effect};
use crate::info::{self, Reply};
use crate::next;
use opencl_sys::*;
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::AtomicU64;

/// No handle or address is this low, so tests may make up any value below it.
pub const MADE_UP_BELOW: i64 = 1 << 16;

/// The context of every made-up object.
const CONTEXT: i64 = MADE_UP_BELOW + 1;

/// What a swallowed map or allocation points to.
static SCRATCH: [AtomicU64; 8192] = [const { AtomicU64::new(0) }; 8192];

/// Whether the call is about a handle that a test or this module made up.
pub fn is_made_up(call: Call) -> bool {
    call.subject().is_some_and(|handle| (1..MADE_UP_BELOW).contains(&handle) || handle & 1 == 1)
}

/// A handle that is odd, as no real one is. Each thread counts on from the address of its own counter.
#[inline]
fn fresh_handle() -> i64 {
    thread_local!(static MADE: Cell<i64> = const { Cell::new(0) });
    MADE.with(|made| {
        made.set(made.get() + 2);
        ((std::ptr::from_ref(made) as i64) << 12) + made.get() + 1
    })
}

/// Succeeds without doing anything.
///
/// # Safety
/// The arguments keep to the function's contract or are made up.
#[inline(always)]
pub unsafe fn succeed(call: Call) -> i64 {
    let function = call.function;
    // SAFETY: the positions are those of a status, an event and an info query's three results.
    unsafe {
        call.store(function.errcode, CL_SUCCESS);
        if function.done.is_some_and(|at| call.words[at] != 0) {
            call.store(function.done, fresh_handle() as cl_event);
        }
        if let Some(at) = function.info {
            let (value, size) = (call.pointer(at + 1), call.pointer(at + 2));
            let reply = Reply::new(call.words[at] as usize, value.unwrap_or(null_mut()), size.unwrap_or(null_mut()));
            answer(call.words[at - 1] as cl_uint, reply);
        }
    }
    match function.effect {
        Effect::Creates(_) => fresh_handle(),
        Effect::GivesAddress => SCRATCH.as_ptr() as i64,
        _ => CL_SUCCESS.into(),
    }
}

/// As [`succeed`], on a driver whose every command has ended already.
///
/// # Safety
/// The arguments keep to the function's contract.
#[inline(always)]
pub unsafe fn idle(call: Call) -> i64 {
    if let ("clSetEventCallback", &[event, status, callback, user_data]) = (call.function.name, call.words) {
        type Callback = Option<unsafe extern "system" fn(cl_event, cl_int, *mut c_void)>;
        // SAFETY: the word is the function's `pfn_notify`.
        unsafe {
            if let Some(callback) = std::mem::transmute::<usize, Callback>(callback as usize) {
                callback(event as cl_event, status as cl_int, user_data as *mut c_void);
            }
        }
    }
    // SAFETY: as the caller promises.
    unsafe { succeed(call) }
}

/// Leads from a made-up object to a real platform, as callers ask that before they use a newer function.
fn answer(name: cl_uint, reply: Reply) {
    match name {
        CL_EVENT_COMMAND_EXECUTION_STATUS => reply.value(CL_COMPLETE),
        CL_PROFILING_COMMAND_QUEUED..=CL_PROFILING_COMMAND_END => reply.value(0 as cl_ulong),
        CL_DEVICE_PLATFORM => reply.value(first_platform()),
        CL_QUEUE_DEVICE | CL_CONTEXT_DEVICES | CL_PROGRAM_DEVICES => reply.list(&info::devices(first_platform())[..1]),
        CL_CONTEXT_NUM_DEVICES | CL_PROGRAM_NUM_DEVICES => reply.value(1 as cl_uint),
        CL_QUEUE_PROPERTIES => reply.value(0 as cl_ulong),
        CL_QUEUE_CONTEXT | CL_MEM_CONTEXT | CL_SAMPLER_CONTEXT | CL_PROGRAM_CONTEXT | CL_KERNEL_CONTEXT
        | CL_EVENT_CONTEXT => reply.value(CONTEXT as *mut c_void),
        CL_KERNEL_PROGRAM | CL_EVENT_COMMAND_QUEUE => reply.value(fresh_handle() as *mut c_void),
        _ => CL_SUCCESS,
    };
}

fn first_platform() -> cl_platform_id {
    let mut platform = null_mut();
    // SAFETY: there is room for one platform.
    unsafe { next::clGetPlatformIDs(1, &mut platform, null_mut()) };
    platform
}
