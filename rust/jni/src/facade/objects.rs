//! `org.ferrocl.Native`: the library itself, contexts and listeners.

use super::{check, listening, throw};
use crate::jvm::Global;
use crate::jvm::arrays::Handles;
use crate::jvm::export::ToC;
use ferrocl_driver::{Error, barrier, call, library, notify};
use jni_sys::{jboolean, jint, jlong, jobject};

fn no_listener() -> Error {
    Error::invalid_value("the listener is null")
}

export! {
    Java_org_ferrocl_Native_loadOpenCL(env) -> jobject, "loadOpenCL" {
        env.new_string(library::load()?)
    }

    Java_org_ferrocl_Native_functionAddress(env, name: jobject) -> jlong, "functionAddress" {
        Ok(env.c_string(name).ok().flatten().map_or(0, |name| library::symbol(&name) as jlong))
    }

    Java_org_ferrocl_Native_canFenceAllThreads(env) -> jboolean, "canFenceAllThreads" {
        Ok(barrier::is_ready())
    }

    Java_org_ferrocl_Native_fenceAllThreads(env) -> (), "fenceAllThreads" {
        barrier::heavy();
        Ok(())
    }

    Java_org_ferrocl_Native_warn(env, message: jobject) -> (), "warn" {
        log::warn!("{}", env.string(message).unwrap_or_default());
        Ok(())
    }

    Java_org_ferrocl_Native_statistics(env, context: jlong) -> jobject, "statistics" {
        let held = ferrocl_driver::statistics(context.to_c());
        let counts = [Global::live(), held.held_buffers, held.listeners, held.pins, held.pinned_bytes];
        env.new_array(&counts.map(|count| count as u64))
    }

    Java_org_ferrocl_Native_createContext(
        env, properties: jobject, devices: jobject, types: jlong, errors: jobject
    ) -> jlong, "clCreateContext" {
        let (properties, list, mut status) = (Handles::terminated(env, properties), Handles::new(env, devices), 0);
        let properties = properties.as_ptr().cast();
        let context = notify::with_context_listener(listening(env, errors)?, |callback, data| {
            if devices.is_null() {
                call::clCreateContextFromType(properties, types.to_c(), callback, data, &mut status)
            } else {
                call::clCreateContext(properties, list.count(), list.as_ptr(), callback, data, &mut status)
            }
        })?;
        check(status).map(|()| context as jlong)
    }

    Java_org_ferrocl_Native_onEvent(env, event: jlong, status: jint, listener: jobject) -> (), "clSetEventCallback" {
        check(notify::on_event(event.to_c(), status, listening(env, listener)?.ok_or_else(no_listener)?)?)
    }

    Java_org_ferrocl_Native_onDestruction(
        env, mem: jlong, listener: jobject
    ) -> (), "clSetMemObjectDestructorCallback" {
        check(notify::with_destructor(listening(env, listener)?.ok_or_else(no_listener)?, |callback, data| {
            call::clSetMemObjectDestructorCallback(mem.to_c(), callback, data)
        })?)
    }
}
