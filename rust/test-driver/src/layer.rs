//! The two functions by which the loader takes in a layer (`cl_loader_layers`).

use crate::entries::{FUNCTIONS, addresses};
use crate::{control, info::Reply};
use opencl_sys::cl_icd::cl_icd_dispatch;
use opencl_sys::cl_layer::{CL_LAYER_API_VERSION, CL_LAYER_API_VERSION_100};
use opencl_sys::*;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

static BELOW: AtomicPtr<*mut c_void> = AtomicPtr::new(null_mut());

/// The function in that slot of the layer below.
///
/// # Safety
/// The layer has been initialised, and the loader's table has the slot.
#[inline]
pub unsafe fn below(slot: usize) -> *mut c_void {
    // SAFETY: the loader keeps its table for as long as it is loaded.
    unsafe { *BELOW.load(Ordering::Acquire).add(slot) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn clGetLayerInfo(name: cl_uint, room: usize, value: *mut c_void, size: *mut usize) -> cl_int {
    match name {
        // SAFETY: the loader passes what an info query takes.
        CL_LAYER_API_VERSION => unsafe { Reply::new(room, value, size) }.value(CL_LAYER_API_VERSION_100),
        _ => CL_INVALID_VALUE,
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn clInitLayer(
    slots: cl_uint,
    target: *const cl_icd_dispatch,
    slots_ret: *mut cl_uint,
    layer_ret: *mut *const cl_icd_dispatch,
) -> cl_int {
    BELOW.store(target.cast_mut().cast(), Ordering::Release);
    // The loader fills the slots that stay null from the layer below.
    let table = vec![null_mut(); slots as usize].leak();
    for (function, address) in FUNCTIONS.iter().zip(addresses()) {
        if let Some(entry) = function.slot.and_then(|slot| table.get_mut(slot)) {
            *entry = address;
        }
    }
    control::run_environment();
    // SAFETY: the loader passes room for both results.
    unsafe {
        slots_ret.write(slots);
        layer_ret.write(table.as_ptr().cast());
    }
    CL_SUCCESS
}
