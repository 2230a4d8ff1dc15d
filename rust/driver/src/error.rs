//! Why a call failed.

use opencl_sys::{CL_INVALID_VALUE, CL_SUCCESS, cl_int};
use std::ffi::c_void;

pub type Result<T> = std::result::Result<T, Error>;

/// An OpenCL status, with a reason if the call was refused before it reached the driver.
///
/// It is one word, so that a `Result` travels in registers. Copying a larger one stalls the processor on every call.
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<(cl_int, Option<Box<str>>)>);

impl Error {
    #[cold]
    pub fn from_status(status: cl_int) -> Self {
        Self(Box::new((status, None)))
    }

    #[cold]
    pub fn refusal(status: cl_int, reason: impl Into<Box<str>>) -> Self {
        Self(Box::new((status, Some(reason.into()))))
    }

    #[cold]
    pub fn invalid_value(reason: impl Into<Box<str>>) -> Self {
        Self::refusal(CL_INVALID_VALUE, reason)
    }

    /// The driver's status as a `Result`.
    #[inline]
    pub fn check(status: cl_int) -> Result<()> {
        if status == CL_SUCCESS { Ok(()) } else { Err(Self::from_status(status)) }
    }

    pub fn status(&self) -> cl_int {
        self.0.0
    }

    pub fn reason(&self) -> Option<&str> {
        self.0.1.as_deref()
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
