//! OpenCL for a garbage-collected host: checked host memory, fast transfers and safe callbacks. No JNI.
//!
//! Bindings call OpenCL through [`call`], and register callbacks through [`notify`].
//!
//! # Safety
//! Unless it says otherwise, an `unsafe fn` here has the contract of the OpenCL function that it stands for: handles
//! are live, and pointers are null or reach as far as their counts say.

#![allow(clippy::missing_safety_doc, reason = "stated once, above")]

pub mod barrier;
pub mod current_gl;
mod error;
pub mod exit;
pub mod extent;
mod flight;
mod gate;
mod host;
mod janitor;
mod kernels;
pub mod library;
mod managed;
pub mod notify;
mod owned;
mod platforms;
pub mod query;
pub mod regions;
mod settings;
mod signals;
mod simulator;
mod sub_buffers;
mod ticker;
mod trace;
mod transfer;
mod user_events;

pub use error::{Error, Result};
pub use host::{Array, Direction, Hold, Host, Owner, SharedArray};

/// Each OpenCL function as C has it. One that the loader lacks fails with `CL_INVALID_OPERATION`.
#[allow(non_snake_case, clippy::unused_unit, clippy::single_match)]
pub mod sys {
    use crate::platforms::{self, Subject};
    use crate::trace::{self, Work};
    use crate::{error::fail, library};
    use opencl_sys::*;
    use std::ffi::{CStr, c_char, c_void};
    use std::mem::transmute;

    include!(concat!(env!("OUT_DIR"), "/sys.rs"));
}

/// Each OpenCL function with its safeguards. `Err` is a refusal: the driver was not called.
#[allow(non_snake_case, clippy::unit_arg, clippy::redundant_closure)]
pub mod call {
    use crate::platforms::{self, Subject};
    use crate::{Host, Result, flight, gate, kernels, library, managed, notify, signals, simulator, sys};
    use opencl_sys::*;
    use std::ffi::{c_char, c_void};

    /// Runs a call, and then what it has made due.
    #[inline(always)]
    fn around<T>(waits: bool, call: impl FnOnce() -> T) -> T {
        // A listener that is put off until the call returns could be the one that it waits for.
        let result = notify::deferring_if(!waits || simulator::is_in_use(), call);
        if waits {
            flight::reap();
            notify::after_wait();
        }
        result
    }

    include!(concat!(env!("OUT_DIR"), "/call.rs"));
}

/// Has the compiler lay the caller's branch out of the way.
#[cold]
#[inline(always)]
fn rarely() {}

/// What this library holds, for finding leaks.
pub struct Statistics {
    pub held_buffers: usize,
    pub listeners: usize,
    pub pins: usize,
    pub pinned_bytes: usize,
}

/// The pins are those of the context, or of all contexts if it is null. The rest is for the whole process.
pub fn statistics(context: opencl_sys::cl_context) -> Statistics {
    let (pins, pinned_bytes) = transfer::pins::totals(context);
    Statistics { held_buffers: flight::held_buffers(), listeners: notify::listeners(), pins, pinned_bytes }
}
