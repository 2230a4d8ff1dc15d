//! The natives of `org.ferrocl`. A failure is thrown as a `DriverException`.

mod commands;
mod current_gl;
mod memory;
mod objects;
mod programs;

use crate::jvm::{Env, listener};
use ferrocl_driver::notify::{Listener, Notice};
use ferrocl_driver::{Error, Result, query};
use jni_sys::{jlong, jobject, jvalue};
use opencl_sys::{cl_event, cl_int, cl_uint};
use std::ffi::c_void;
use std::ptr::null_mut;

/// `org.ferrocl.Cl`, from the table of entry points.
mod generated {
    use super::*;
    use crate::jvm::arrays::{Copied, Handles};
    use crate::jvm::export::ToC;
    use crate::jvm::host::JavaHost;
    use crate::jvm::strings::text_pointer;
    use ferrocl_driver::call;
    use jni_sys::{jboolean, jbyte, jint};
    use opencl_sys::*;

    include!(concat!(env!("OUT_DIR"), "/core.rs"));
}

fn throw(env: Env, function: &str, error: Error) -> Result<()> {
    let reason = error.reason().map_or(Ok(null_mut()), |reason| env.new_string(reason))?;
    let arguments = [jvalue { i: error.status() }, jvalue { l: env.new_string(function)? }, jvalue { l: reason }];
    // SAFETY: the arguments are those of the signature.
    unsafe { env.throw(c"org/ferrocl/DriverException", c"(ILjava/lang/String;Ljava/lang/String;)V", &arguments) }
}

#[inline]
fn check(status: cl_int) -> Result<()> {
    Error::check(status)
}

/// The object that a call creates.
#[inline]
fn created(call: impl FnOnce(*mut cl_int) -> Result<*mut c_void>) -> Result<jlong> {
    let mut status = 0;
    let object = call(&mut status)?;
    check(status).map(|()| object as jlong)
}

/// The event of the command that a call enqueues, if that is wanted.
#[inline]
fn command(wants_event: bool, call: impl FnOnce(*mut cl_event) -> Result<cl_int>) -> Result<jlong> {
    let mut event = null_mut();
    check(call(if wants_event { &raw mut event } else { null_mut() })?)?;
    Ok(event as jlong)
}

/// A query's value of up to 64 bits, without its sign.
#[inline]
fn number(call: impl FnOnce(usize, *mut c_void, *mut usize) -> Result<cl_int>) -> Result<jlong> {
    const { assert!(cfg!(target_endian = "little")) };
    let mut value: jlong = 0;
    check(call(size_of::<jlong>(), (&raw mut value).cast(), null_mut())?).map(|()| value)
}

/// What a call lists, as a `long[]`.
fn found<T>(env: Env, call: impl Fn(cl_uint, *mut T, *mut cl_uint) -> Result<cl_int>) -> Result<jobject> {
    env.new_array(&query::list(call)?)
}

/// Takes an `org.ferrocl.Listener` or null.
unsafe fn listening(env: Env, object: jobject) -> Result<Option<Listener>> {
    let arguments = |env: Env, notice: &Notice| {
        let (status, message, data) = match notice {
            Notice::Event(_, status) => (*status, null_mut(), null_mut()),
            Notice::ContextError { message, private_info } => {
                let data = if private_info.is_empty() { null_mut() } else { env.new_array(private_info)? };
                (0, env.new_string(message)?, data)
            }
            Notice::Built(_) | Notice::Destroyed(_) => (0, null_mut(), null_mut()),
        };
        Ok([jvalue { i: status }, jvalue { l: message }, jvalue { l: data }])
    };
    // SAFETY: the arguments are those of the signature.
    unsafe { listener::new(env, object, (c"notified", c"(ILjava/lang/String;[B)V"), arguments) }
}
