//! Listing platforms and devices. The first listing starts the drivers, which may replace signal handlers.

use crate::{Result, signals, sys};
use opencl_sys::*;
use parking_lot::RwLock;

/// Guards the call unless the same one has returned before.
fn guard_first(listing: (usize, cl_device_type), call: impl FnOnce() -> cl_int) -> Result<cl_int> {
    static SEEN: RwLock<Vec<(usize, cl_device_type)>> = RwLock::new(Vec::new());
    if SEEN.read().contains(&listing) {
        return Ok(call());
    }
    let status = signals::guard(call);
    if matches!(status, CL_SUCCESS | CL_DEVICE_NOT_FOUND) {
        SEEN.write().push(listing);
    }
    Ok(status)
}

pub unsafe fn get_platform_ids(room: cl_uint, platforms: *mut cl_platform_id, count: *mut cl_uint) -> Result<cl_int> {
    // SAFETY: the caller's own arguments.
    guard_first((0, 0), || unsafe { sys::clGetPlatformIDs(room, platforms, count) })
}

pub unsafe fn get_device_ids(
    platform: cl_platform_id,
    types: cl_device_type,
    room: cl_uint,
    devices: *mut cl_device_id,
    count: *mut cl_uint,
) -> Result<cl_int> {
    // SAFETY: the caller's own arguments.
    guard_first((platform.addr(), types), || unsafe { sys::clGetDeviceIDs(platform, types, room, devices, count) })
}
