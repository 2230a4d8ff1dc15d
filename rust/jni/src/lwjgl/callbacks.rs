//! The calls that register a listener.
//!
//! With each, the jar passes a trampoline's address and a [token](tokens). Only the token counts: a listener that was
//! made before a take-over has the address of the stock library's trampoline.

use super::handlers::{self, Handler};
use super::{pointer, throw, tokens};
use crate::byte_buffers;
use crate::jvm::export::ToC;
use crate::jvm::{Env, listener::upcall};
use ferrocl_driver::notify::{self, ContextCallback, Listener, Notice, ObjectCallback};
use ferrocl_driver::{Result, call};
use jni_sys::{jint, jlong, jvalue};
use opencl_sys::{CL_INVALID_VALUE, cl_context, cl_int, cl_program, cl_uint};
use std::ffi::{c_char, c_void};
use std::mem::transmute;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The listener that the token stands for, which is of the handler's class.
fn listening(env: Env, token: jlong, handler: &'static Handler) -> Result<Option<Listener>> {
    let Some(object) = tokens::take(token) else { return Ok(None) };
    handler.prepare(env)?;
    Ok(Some(Arc::new(move |notice| {
        upcall(|env| {
            let arguments = match notice {
                Notice::ContextError { message, private_info } => {
                    [jvalue { l: env.new_string(message)? }, jvalue { l: byte_buffers::copy_of(env, private_info)? }]
                }
                Notice::Event(event, status) => [jvalue { j: *event as jlong }, jvalue { i: *status }],
                Notice::Built(it) | Notice::Destroyed(it) => [jvalue { j: *it as jlong }, jvalue { i: 0 }],
            };
            // SAFETY: each handler is registered for the one kind of notice whose arguments it takes.
            unsafe { handler.call(env, &object, &arguments) };
            Ok(())
        });
    })))
}

static CONTEXT_LISTENERS: AtomicBool = AtomicBool::new(false);

/// Whether a context ever had a listener, which any call that fails may fire.
#[inline(always)]
pub fn has_context_listeners() -> bool {
    CONTEXT_LISTENERS.load(Ordering::Relaxed)
}

/// Without a token, the callback is null or a C function of the program's own.
unsafe fn create_context(
    env: Env,
    (callback, token): (jlong, jlong),
    create: impl FnOnce(ContextCallback, *mut c_void) -> Result<cl_context>,
) -> Result<jlong> {
    let context = match listening(env, token, &handlers::CONTEXT)? {
        // SAFETY: the program vouches for its function.
        None => create(unsafe { transmute::<*mut c_void, ContextCallback>(callback.to_c()) }, null_mut()),
        listener => {
            CONTEXT_LISTENERS.store(true, Ordering::Relaxed);
            notify::with_context_listener(listener, create)
        }
    };
    Ok(context? as jlong)
}

/// Builds or compiles a program, and returns the status.
pub fn build(
    env: Env,
    program: cl_program,
    token: jlong,
    build: impl FnOnce(ObjectCallback, *mut c_void) -> Result<cl_int>,
) -> Result<cl_int> {
    let listener = listening(env, token, &handlers::PROGRAM)?;
    Ok(notify::with_build_listener(listener, |callback, data| Ok((program, build(callback, data)?)))?.1)
}

fn on_destruction(
    env: Env,
    token: jlong,
    register: impl FnOnce(ObjectCallback, *mut c_void) -> Result<cl_int>,
) -> Result<cl_int> {
    listening(env, token, &handlers::DESTRUCTOR)?
        .map_or(Ok(CL_INVALID_VALUE), |listener| notify::with_destructor(listener, register))
}

type PrintfCallback = unsafe extern "system" fn(cl_context, cl_uint, *const c_char, *mut c_void);

/// It runs on the driver's thread, as output must keep its order. The jar deletes the token with the context.
unsafe extern "system" fn print(_: cl_context, length: cl_uint, text: *const c_char, token: *mut c_void) {
    if let Some(object) = tokens::get(token as jlong).filter(|_| !text.is_null()) {
        // SAFETY: the driver passes that many bytes, and the handler was prepared with the registration.
        upcall(|env| unsafe {
            let text = String::from_utf8_lossy(std::slice::from_raw_parts(text.cast(), length as usize));
            handlers::PRINTF.call(env, &object, &[jvalue { l: env.new_string(text.trim_end_matches('\0'))? }]);
            Ok(())
        });
    }
}

/// The jar wants an address for each kind of listener, and only hands it back.
extern "system" fn never_called() {}

macro_rules! trampolines {
    ($($symbol:ident),*) => {
        export! {$($symbol(env) -> jlong, "CallbackUtil" { Ok(never_called as *const c_void as jlong) })*}
    };
}

trampolines!(
    Java_org_lwjgl_opencl_CallbackUtil_getContextCallback,
    Java_org_lwjgl_opencl_CallbackUtil_getMemObjectDestructorCallback,
    Java_org_lwjgl_opencl_CallbackUtil_getProgramCallback,
    Java_org_lwjgl_opencl_CallbackUtil_getNativeKernelCallback,
    Java_org_lwjgl_opencl_CallbackUtil_getEventCallback,
    Java_org_lwjgl_opencl_CallbackUtil_getPrintfCallback
);

export! {
    Java_org_lwjgl_opencl_CL10_nclCreateContext(
        env, properties: jlong, count: jint, devices: jlong, callback: jlong, token: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateContext" {
        create_context(env, (callback, token), |callback, data| {
            call::clCreateContext(pointer(properties), count.to_c(), pointer(devices), callback, data, pointer(errcode))
        })
    }

    Java_org_lwjgl_opencl_CL10_nclCreateContextFromType(
        env, properties: jlong, types: jlong, callback: jlong, token: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateContextFromType" {
        create_context(env, (callback, token), |callback, data| {
            call::clCreateContextFromType(pointer(properties), types.to_c(), callback, data, pointer(errcode))
        })
    }

    Java_org_lwjgl_opencl_CL10_nclBuildProgram(
        env, program: jlong, count: jint, devices: jlong, options: jlong, _callback: jlong, token: jlong, _function: jlong,
    ) -> jint, "clBuildProgram" {
        build(env, program.to_c(), token, |callback, data| {
            call::clBuildProgram(program.to_c(), count.to_c(), pointer(devices), pointer(options), callback, data)
        })
    }

    Java_org_lwjgl_opencl_CL12_nclLinkProgram(
        env, context: jlong, device_count: jint, devices: jlong, options: jlong, program_count: jint, programs: jlong,
        _callback: jlong, token: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clLinkProgram" {
        let mut own_status = 0;
        let status = if errcode == 0 { &raw mut own_status } else { pointer(errcode) };
        let (program, _) = notify::with_build_listener(listening(env, token, &handlers::PROGRAM)?, |callback, data| {
            let program = call::clLinkProgram(
                context.to_c(), device_count.to_c(), pointer(devices), pointer(options), program_count.to_c(),
                pointer(programs), callback, data, status,
            )?;
            Ok((program, status.read_unaligned()))
        })?;
        Ok(program as jlong)
    }

    Java_org_lwjgl_opencl_CL11_nclSetEventCallback(
        env, event: jlong, status: jint, _callback: jlong, token: jlong, _function: jlong,
    ) -> jint, "clSetEventCallback" {
        listening(env, token, &handlers::EVENT)?
            .map_or(Ok(CL_INVALID_VALUE), |listener| notify::on_event(event.to_c(), status, listener))
    }

    Java_org_lwjgl_opencl_CL11_nclSetMemObjectDestructorCallback(
        env, mem: jlong, _callback: jlong, token: jlong, _function: jlong,
    ) -> jint, "clSetMemObjectDestructorCallback" {
        on_destruction(env, token, |callback, data| call::clSetMemObjectDestructorCallback(mem.to_c(), callback, data))
    }

    Java_org_lwjgl_opencl_APPLESetMemObjectDestructor_nclSetMemObjectDestructorAPPLE(
        env, mem: jlong, _callback: jlong, token: jlong, _function: jlong,
    ) -> jint, "clSetMemObjectDestructorAPPLE" {
        on_destruction(env, token, |callback, data| call::clSetMemObjectDestructorAPPLE(mem.to_c(), callback, data))
    }

    /// Only a draft of OpenCL 1.2 had it, so the table does not. The jar has checked that the address is not null.
    Java_org_lwjgl_opencl_CL12_nclSetPrintfCallback(
        env, context: jlong, _callback: jlong, token: jlong, function: jlong,
    ) -> jint, "clSetPrintfCallback" {
        type Function = unsafe extern "system" fn(cl_context, PrintfCallback, *mut c_void) -> cl_int;
        handlers::PRINTF.prepare(env)?;
        Ok(transmute::<*mut c_void, Function>(function.to_c())(context.to_c(), print, token.to_c()))
    }
}
