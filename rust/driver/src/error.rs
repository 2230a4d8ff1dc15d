//! Why a call failed.

use opencl_sys::{CL_INVALID_VALUE, CL_SUCCESS, cl_int};
use std::ffi::c_void;

pub type Result<T> = std::result::Result<T, Error>;

/// An OpenCL status, with a reason if the call was refused before it reached the driver.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    pub status: cl_int,
    pub reason: Option<Box<str>>,
}

impl Error {
    #[cold]
    pub fn refusal(status: cl_int, reason: impl Into<Box<str>>) -> Self {
        Self { status, reason: Some(reason.into()) }
    }

    #[cold]
    pub fn invalid_value(reason: impl Into<Box<str>>) -> Self {
        Self::refusal(CL_INVALID_VALUE, reason)
    }

    /// The driver's status as a `Result`.
    #[inline]
    pub fn check(status: cl_int) -> Result<()> {
        if status == CL_SUCCESS { Ok(()) } else { Err(Self { status, reason: None }) }
    }
}

/// Fails a function that returns an object. `errcode` is null or has room for a status.
pub(crate) unsafe fn fail(errcode: *mut cl_int, status: cl_int) -> *mut c_void {
    // SAFETY: as the caller promises.
    if let Some(errcode) = unsafe { errcode.as_mut() } {
        *errcode = status;
    }
    std::ptr::null_mut()
}
