//! The two shapes of OpenCL's queries, without their pointer protocol.

use crate::{Error, Result};
use opencl_sys::{cl_int, cl_uint};
use std::ffi::c_void;
use std::ptr::null_mut;

/// A `clGet*Info` value of a fixed size: `info!(clGetDeviceInfo(device, CL_DEVICE_TYPE) as cl_ulong)`. Unsafe, as the
/// function is.
#[macro_export]
macro_rules! info {
    ($function:ident($($argument:expr),*) as $type:ty) => {{
        let mut value = std::mem::zeroed::<$type>();
        let place = (&raw mut value).cast();
        let status = $crate::sys::$function($($argument,)* size_of::<$type>(), place, std::ptr::null_mut());
        $crate::Error::check(status).map(|()| value)
    }};
}

/// A `clGet*Info` value of any size. `query` takes the room, the place and where to put the size.
pub fn bytes(query: impl Fn(usize, *mut c_void, *mut usize) -> Result<cl_int>) -> Result<Vec<u8>> {
    let mut size = 0;
    Error::check(query(0, null_mut(), &mut size)?)?;
    let mut value = vec![0_u8; size];
    if size > 0 {
        Error::check(query(size, value.as_mut_ptr().cast(), null_mut())?)?;
    }
    Ok(value)
}

/// As [`bytes`], for a list of sizes.
pub fn sizes(query: impl Fn(usize, *mut c_void, *mut usize) -> Result<cl_int>) -> Result<Vec<usize>> {
    Ok(bytes(query)?.as_chunks().0.iter().map(|size| usize::from_ne_bytes(*size)).collect())
}

/// As [`bytes`], for a C string.
pub fn text(query: impl Fn(usize, *mut c_void, *mut usize) -> cl_int) -> Result<String> {
    let value = bytes(|room, place, size| Ok(query(room, place, size)))?;
    Ok(String::from_utf8_lossy(&value).trim_end_matches('\0').to_owned())
}

/// A list of handles or image formats, each as a word. `query` takes the room, the place and where to put the count.
pub fn list<T>(query: impl Fn(cl_uint, *mut T, *mut cl_uint) -> Result<cl_int>) -> Result<Vec<u64>> {
    const { assert!(size_of::<T>() == size_of::<u64>()) };
    let mut count = 0;
    Error::check(query(0, null_mut(), &mut count)?)?;
    let mut items = vec![0_u64; count as usize];
    if count > 0 {
        Error::check(query(count, items.as_mut_ptr().cast(), null_mut())?)?;
    }
    Ok(items)
}
