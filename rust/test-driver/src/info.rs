//! Both ends of OpenCL's queries: asking the real driver, and answering the program.

use crate::next;
use opencl_sys::*;
use std::ffi::c_void;
use std::ptr::null_mut;

/// Where the answer to an info query goes.
pub struct Reply {
    room: usize,
    value: *mut c_void,
    size: *mut usize,
}

impl Reply {
    /// # Safety
    /// `value` is null or has `room` bytes, and `size` is null or has room for one, until the reply is given.
    pub unsafe fn new(room: usize, value: *mut c_void, size: *mut usize) -> Self {
        Self { room, value, size }
    }

    pub fn value<T: Copy>(self, value: T) -> cl_int {
        self.list(&[value])
    }

    pub fn text(self, text: &str) -> cl_int {
        self.list(format!("{text}\0").as_bytes())
    }

    pub fn list<T: Copy>(self, values: &[T]) -> cl_int {
        let size = size_of_val(values);
        if !self.value.is_null() && self.room < size {
            return CL_INVALID_VALUE;
        }
        // SAFETY: each pointer is null or has the room that `new` was promised.
        unsafe {
            if !self.value.is_null() {
                self.value.copy_from_nonoverlapping(values.as_ptr().cast(), size);
            }
            if !self.size.is_null() {
                self.size.write_unaligned(size);
            }
        }
        CL_SUCCESS
    }
}

/// The text that an info query gives, or its status.
pub fn text(query: impl Fn(usize, *mut c_void, *mut usize) -> cl_int) -> Result<String, cl_int> {
    let check = |status| if status == CL_SUCCESS { Ok(()) } else { Err(status) };
    let mut size = 0;
    check(query(0, null_mut(), &mut size))?;
    let mut bytes = vec![0_u8; size];
    check(query(size, bytes.as_mut_ptr().cast(), null_mut()))?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').to_owned())
}

/// The handles that a listing gives: none if it fails.
fn listing(list: impl Fn(cl_uint, *mut *mut c_void, *mut cl_uint) -> cl_int) -> Vec<*mut c_void> {
    let mut count = 0;
    list(0, null_mut(), &mut count);
    let mut handles = vec![null_mut(); count as usize];
    if list(count, handles.as_mut_ptr(), null_mut()) == CL_SUCCESS { handles } else { Vec::new() }
}

/// The real platforms.
pub fn platforms() -> Vec<cl_platform_id> {
    // SAFETY: `listing` passes room for the count that it names.
    listing(|room, handles, count| unsafe { next::clGetPlatformIDs(room, handles, count) })
}

/// The devices of a real platform.
pub fn devices(platform: cl_platform_id) -> Vec<cl_device_id> {
    // SAFETY: `listing` passes room for the count that it names.
    listing(|room, handles, count| unsafe { next::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, handles, count) })
}
