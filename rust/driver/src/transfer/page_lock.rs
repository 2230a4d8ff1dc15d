//! How memory is pinned: NVIDIA's driver page-locks whatever a `CL_MEM_USE_HOST_PTR` buffer is created over.
//!
//! Transfers from those addresses then run at the link's speed, in every context. The buffer takes no device memory as
//! long as it is never used.

use crate::{info, notify, platforms, sys};
use opencl_sys::*;
use std::ops::Range;
use std::ptr::null_mut;

/// The queue's context, if its device gains from pinned memory. CPUs do not, and other vendors are unmeasured.
pub unsafe fn context_that_gains(queue: cl_command_queue) -> Option<cl_context> {
    // SAFETY: the queue is live, and so is its device.
    unsafe {
        let device = info!(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE) as cl_device_id).ok()?;
        let gains = platforms::is_nvidias(device)
            && info!(clGetDeviceInfo(device, CL_DEVICE_HOST_UNIFIED_MEMORY) as cl_bool) == Ok(CL_FALSE);
        gains.then(|| info!(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT) as cl_context).ok())?
    }
}

/// Dropping it unpins the memory, and waits for running kernels.
pub struct PageLock {
    shadow: cl_mem,
    pub context: usize,
}

// SAFETY: OpenCL's handles may be used from any thread.
unsafe impl Send for PageLock {}

impl PageLock {
    /// The memory must outlive the lock.
    pub unsafe fn new(context: cl_context, memory: Range<usize>) -> Option<Self> {
        let (flags, address) = (CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, memory.start as *mut _);
        // SAFETY: the context is live, and the memory outlives the buffer.
        let shadow =
            notify::muted(|| unsafe { sys::clCreateBuffer(context, flags, memory.len(), address, null_mut()) });
        log::debug!("{} {} bytes at {address:?}", if shadow.is_null() { "cannot pin" } else { "pinned" }, memory.len());
        (!shadow.is_null()).then(|| Self { shadow, context: context.addr() })
    }
}

impl Drop for PageLock {
    fn drop(&mut self) {
        // SAFETY: this is the only reference to the buffer.
        unsafe { sys::clReleaseMemObject(self.shadow) };
    }
}
