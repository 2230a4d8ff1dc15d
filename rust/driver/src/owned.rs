//! References of our own to the driver's objects.

use crate::info;
use crate::sys;
use opencl_sys::*;
use std::ptr::null_mut;

pub struct Event(cl_event);

// SAFETY: OpenCL's handles may be used from any thread.
unsafe impl Send for Event {}
// SAFETY: as above.
unsafe impl Sync for Event {}

impl Event {
    /// Takes over the event of the command that `enqueue` makes, if it does make one.
    pub unsafe fn of<T>(enqueue: impl FnOnce(*mut cl_event) -> T) -> (T, Option<Self>) {
        let mut event = null_mut();
        let result = enqueue(&mut event);
        (result, (!event.is_null()).then(|| Self(event)))
    }

    /// As [`Event::of`], where the program gets the event too unless `wanted` is null.
    pub unsafe fn shared<T>(wanted: *mut cl_event, enqueue: impl FnOnce(*mut cl_event) -> T) -> (T, Option<Self>) {
        // SAFETY: `wanted` is null or has room for an event.
        unsafe {
            let (result, event) = Self::of(enqueue);
            let (Some(wanted), Some(made)) = (wanted.as_mut(), &event) else { return (result, event) };
            *wanted = made.0;
            let programs = std::mem::ManuallyDrop::new(event);
            (result, programs.as_ref().and_then(|event| Self::retain(event.0)))
        }
    }

    pub unsafe fn retain(event: cl_event) -> Option<Self> {
        // SAFETY: the event is live.
        (unsafe { sys::clRetainEvent(event) } == CL_SUCCESS).then(|| Self(event))
    }

    pub fn handle(&self) -> cl_event {
        self.0
    }

    /// `CL_COMPLETE`, more if the command has not ended, or an error.
    pub fn status(&self) -> cl_int {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetEventInfo(self.0, CL_EVENT_COMMAND_EXECUTION_STATUS) as cl_int) }
            .unwrap_or_else(|error| error.status())
    }

    pub fn wait(&self) -> cl_int {
        // SAFETY: we hold a reference.
        unsafe { sys::clWaitForEvents(1, &self.0) }
    }

    pub fn context(&self) -> Option<cl_context> {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetEventInfo(self.0, CL_EVENT_CONTEXT) as cl_context) }.ok()
    }

    /// The handle of its command's queue, which may have been released.
    pub fn queue(&self) -> Option<cl_command_queue> {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetEventInfo(self.0, CL_EVENT_COMMAND_QUEUE) as cl_command_queue) }.ok()
    }

    /// A moment of the command, in the device's nanoseconds.
    pub fn time(&self, moment: cl_profiling_info) -> Option<u64> {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetEventProfilingInfo(self.0, moment) as u64) }.ok()
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this is the reference that we hold.
        unsafe { sys::clReleaseEvent(self.0) };
    }
}

pub struct Queue(cl_command_queue);

// SAFETY: OpenCL's handles may be used from any thread.
unsafe impl Send for Queue {}
// SAFETY: as above.
unsafe impl Sync for Queue {}

impl Queue {
    pub unsafe fn retain(queue: cl_command_queue) -> Option<Self> {
        // SAFETY: the queue is live.
        (unsafe { sys::clRetainCommandQueue(queue) } == CL_SUCCESS).then(|| Self(queue))
    }

    /// An event that ends after every command so far. The queue is flushed, so that it will.
    pub fn marker(&self) -> Option<Event> {
        // SAFETY: we hold a reference.
        unsafe { Event::of(|event| sys::clEnqueueMarker(self.0, event)).1.inspect(|_| self.flush()) }
    }

    pub fn flush(&self) {
        // SAFETY: we hold a reference.
        unsafe { sys::clFlush(self.0) };
    }

    pub fn finish(&self) {
        // SAFETY: we hold a reference.
        unsafe { sys::clFinish(self.0) };
    }

    pub fn context(&self) -> Option<cl_context> {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetCommandQueueInfo(self.0, CL_QUEUE_CONTEXT) as cl_context) }.ok()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: this is the reference that we hold.
        unsafe { sys::clReleaseCommandQueue(self.0) };
    }
}
