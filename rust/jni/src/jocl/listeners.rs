//! The natives that take a listener, and the one that ends a context's.
//!
//! JogAmp's jars keep a global reference for each context's handler, and delete it at the first release. Ours lives
//! with the context's last reference, so the slot for it stays 0.

use super::adopt;
use super::nio::Class;
use super::pointer::Pointer;
use crate::byte_buffers;
use crate::jvm::export::ToC;
use crate::jvm::strings::text_pointer;
use crate::jvm::{Env, listener};
use ferrocl_driver::notify::{self, Listener, Notice};
use ferrocl_driver::{Result, call};
use jni_sys::{jint, jlong, jobject, jvalue};
use opencl_sys::{CL_INVALID_VALUE, cl_uint};
use std::ffi::CStr;

/// Takes a `CLErrorHandler` or null.
unsafe fn error_handler(env: Env, handler: jobject) -> Result<Option<Listener>> {
    let arguments = |env: Env, notice: &Notice| {
        let Notice::ContextError { message, private_info } = notice else { unreachable!("a context has only errors") };
        let data = byte_buffers::copy_of(env, private_info)?;
        Ok([jvalue { l: env.new_string(message)? }, jvalue { l: data }, jvalue { j: private_info.len() as jlong }])
    };
    // SAFETY: the arguments are those of the signature.
    unsafe { listener::new(env, handler, (c"onError", c"(Ljava/lang/String;Ljava/nio/ByteBuffer;J)V"), arguments) }
}

/// Takes null, or an object whose method takes the handle that a notice is about, and for an event its status too.
unsafe fn handle_listener(env: Env, object: jobject, method: (&CStr, &CStr)) -> Result<Option<Listener>> {
    let arguments = |_, notice: &Notice| {
        let (handle, status) = match *notice {
            Notice::Event(event, status) => (event, status),
            Notice::Built(handle) | Notice::Destroyed(handle) => (handle, 0),
            Notice::ContextError { .. } => unreachable!("only a context has errors"),
        };
        Ok([jvalue { j: handle as jlong }, jvalue { i: status }])
    };
    // SAFETY: the signature is that of the arguments, or of the first.
    unsafe { listener::new(env, object, method, arguments) }
}

natives! {
    [CLImpl CLImpl11 CLImpl12 CLImpl20] clCreateContext0(
        env, properties: jobject, properties_offset: jint, count: jint, devices: jobject, devices_offset: jint,
        handler: jobject, _global: jobject, errcode: jobject, errcode_offset: jint, function: jlong,
    ) -> jlong, "clCreateContext" {
        adopt(function)?;
        let count: cl_uint = count.to_c();
        let properties =
            Pointer::of_buffer(env, "properties", properties, properties_offset, Class::Long)?.properties()?;
        let devices = Pointer::of_buffer(env, "devices", devices, devices_offset, Class::Long)?.read(count as usize)?;
        let errcode = Pointer::of_buffer(env, "errcode_ret", errcode, errcode_offset, Class::Int)?.status()?;
        let context = notify::with_context_listener(error_handler(env, handler)?, |callback, data| {
            call::clCreateContext(properties.pointer(), count, devices.pointer, callback, data, errcode.pointer())
        })?;
        Ok(context as jlong)
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clCreateContextFromType0(
        env, properties: jobject, properties_offset: jint, device_type: jlong,
        handler: jobject, _global: jobject, errcode: jobject, errcode_offset: jint, function: jlong,
    ) -> jlong, "clCreateContextFromType" {
        adopt(function)?;
        let properties =
            Pointer::of_buffer(env, "properties", properties, properties_offset, Class::Long)?.properties()?;
        let errcode = Pointer::of_buffer(env, "errcode_ret", errcode, errcode_offset, Class::Int)?.status()?;
        let context = notify::with_context_listener(error_handler(env, handler)?, |callback, data| {
            call::clCreateContextFromType(properties.pointer(), device_type.to_c(), callback, data, errcode.pointer())
        })?;
        Ok(context as jlong)
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clReleaseContextImpl(
        env, context: jlong, _global: jlong, function: jlong
    ) -> jint, "clReleaseContext" {
        adopt(function)?;
        call::clReleaseContext(context.to_c())
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clBuildProgram0(
        env, program: jlong, count: jint, devices: jobject, devices_offset: jint, options: jobject, listener: jobject,
        function: jlong,
    ) -> jint, "clBuildProgram" {
        adopt(function)?;
        let (program, count, options): (_, cl_uint, _) = (program.to_c(), count.to_c(), env.c_string(options)?);
        let devices = Pointer::of_buffer(env, "devices", devices, devices_offset, Class::Long)?.read(count as usize)?;
        let listener = handle_listener(env, listener, (c"buildFinished", c"(J)V"))?;
        let (_, status) = notify::with_build_listener(listener, |callback, data| {
            call::clBuildProgram(program, count, devices.pointer, text_pointer(&options), callback, data)
                .map(|status| (program, status))
        })?;
        Ok(status)
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clSetEventCallback0(
        env, event: jlong, status: jint, listener: jobject, function: jlong
    ) -> jint, "clSetEventCallback" {
        adopt(function)?;
        let listener = handle_listener(env, listener, (c"eventStateChanged", c"(JI)V"))?;
        listener.map_or(Ok(CL_INVALID_VALUE), |listener| notify::on_event(event.to_c(), status, listener))
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clSetMemObjectDestructorCallback0(
        env, mem: jlong, listener: jobject, function: jlong
    ) -> jint, "clSetMemObjectDestructorCallback" {
        adopt(function)?;
        let Some(listener) = handle_listener(env, listener, (c"memoryDeallocated", c"(J)V"))? else {
            return Ok(CL_INVALID_VALUE);
        };
        notify::with_destructor(listener, |callback, data| {
            call::clSetMemObjectDestructorCallback(mem.to_c(), callback, data)
        })
    }
}
