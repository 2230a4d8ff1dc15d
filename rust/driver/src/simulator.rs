//! Oclgrind has no threads, and takes no calls from two at once. It runs a queue inside the call that flushes it.
//!
//! So once it has a queue, nothing here calls it from a background thread or flushes unasked, and listeners run on the
//! thread that fired them. Memory in flight goes when the program waits, which it must for anything to run.

use crate::info;
use opencl_sys::{CL_DEVICE_NAME, cl_device_id};
use std::sync::atomic::{AtomicBool, Ordering};

static IN_USE: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn is_in_use() -> bool {
    IN_USE.load(Ordering::Relaxed)
}

pub unsafe fn notice(device: cl_device_id) {
    const NAME: &[u8] = b"Oclgrind Simulator\0";
    // SAFETY: the device is live. A longer name is refused.
    if unsafe { info!(clGetDeviceInfo(device, CL_DEVICE_NAME) as [u8; NAME.len()]) }.is_ok_and(|name| name == NAME) {
        IN_USE.store(true, Ordering::Relaxed);
    }
}
