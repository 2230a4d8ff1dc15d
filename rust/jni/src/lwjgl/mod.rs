//! The natives of the stock LWJGL 2.9.3 jar that an OpenCL program needs.
//!
//! What the driver reports goes back as a status, which the jar words. Only a refusal is thrown from here.

mod apple;
mod callbacks;
mod handlers;
mod loading;
mod memory;
mod native_kernels;
mod programs;
mod take_over;
mod tokens;

use crate::jvm::Env;
use crate::jvm::export::ToC;
use ferrocl_driver::{Error, Result};
use jni_sys::jlong;
use opencl_sys::CL_INVALID_VALUE;
use std::ffi::c_void;

/// The `ncl` natives that only pass their arguments on, from the table of entry points.
mod generated {
    use super::{apple::*, callbacks::*, loading::*, memory::*, native_kernels::*, programs::*, tokens::*};
    use super::{pointer, throw};
    use crate::jvm::{Env, export::ToC};
    use ferrocl_driver::{Host, call, sys};
    use jni_sys::{jint, jlong, jobject};
    use std::ffi::c_void;

    include!(concat!(env!("OUT_DIR"), "/lwjgl.rs"));
}

fn throw(env: Env, function: &str, error: Error) -> Result<()> {
    let (class, reason) = match error.reason() {
        Some(reason) if error.status() == CL_INVALID_VALUE => (c"java/lang/IllegalArgumentException", reason.into()),
        Some(reason) => (c"org/lwjgl/opencl/OpenCLException", reason.into()),
        None => (c"org/lwjgl/opencl/OpenCLException", format!("the driver gave the status {}", error.status())),
    };
    // SAFETY: each class has a constructor for a message.
    unsafe { env.throw_message(class, &format!("{function}: {reason}")) }
}

/// An address, as the jar passes it.
#[inline(always)]
fn pointer<T>(address: jlong) -> *mut T {
    ToC::<*mut c_void>::to_c(address).cast()
}
