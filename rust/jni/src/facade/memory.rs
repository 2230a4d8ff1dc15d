//! `org.ferrocl.NativeMemory`.

use crate::jvm::export::ToC;
use crate::jvm::{Env, buffer};
use ferrocl_driver::{Error, Result, regions};
use jni_sys::{jboolean, jbyte, jint, jlong, jobject};
use opencl_sys::CL_OUT_OF_HOST_MEMORY;
use std::ffi::{c_int, c_void};

// Rust's own allocator must be told the size of what it frees, and its slices may not change while they are searched.
unsafe extern "C" {
    fn malloc(bytes: usize) -> *mut c_void;
    fn free(address: *mut c_void);
    fn memcmp(a: *const c_void, b: *const c_void, bytes: usize) -> c_int;
    fn memchr(address: *const c_void, value: c_int, bytes: usize) -> *mut c_void;
}

/// Only an allocation can fail here.
fn throw(env: Env, _: &str, error: Error) -> Result<()> {
    // SAFETY: the class has a constructor for a message.
    unsafe { env.throw_message(c"java/lang/OutOfMemoryError", error.reason().unwrap_or_default()) }
}

fn refusal(bytes: jlong) -> Error {
    Error::refusal(CL_OUT_OF_HOST_MEMORY, format!("no native memory for {bytes} bytes"))
}

export! {
    Java_org_ferrocl_NativeMemory_allocate(env, bytes: jlong) -> jlong, "allocate" {
        Ok(regions::allocate(bytes.to_c()).ok_or_else(|| refusal(bytes))? as jlong)
    }

    Java_org_ferrocl_NativeMemory_free(env, address: jlong) -> (), "free" {
        regions::forget(address.to_c());
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_allocatePlain(env, bytes: jlong) -> jlong, "allocatePlain" {
        // glibc's `calloc`, which the compiler would make of these two calls, skips the thread's cache.
        let address = std::hint::black_box(malloc(bytes.to_c()));
        if address.is_null() {
            return Err(refusal(bytes));
        }
        address.cast::<u8>().write_bytes(0, bytes.to_c());
        Ok(address as jlong)
    }

    Java_org_ferrocl_NativeMemory_freePlain(env, address: jlong) -> (), "freePlain" {
        free(address.to_c());
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_newBuffer(env, address: jlong, length: jint) -> jobject, "newBuffer" {
        Ok(jni!(env.NewDirectByteBuffer(address.to_c(), length.into())))
    }

    Java_org_ferrocl_NativeMemory_attach(env, bytes: jobject, owner: jobject) -> (), "attach" {
        buffer::attach(env, bytes, owner);
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_address(env, buffer: jobject) -> jlong, "address" {
        Ok(buffer::address(env, buffer) as jlong)
    }

    Java_org_ferrocl_NativeMemory_copy(env, from: jlong, to: jlong, bytes: jlong) -> (), "copy" {
        (to as *mut u8).copy_from(from as *const u8, bytes.to_c());
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_fill(env, address: jlong, bytes: jlong, value: jbyte) -> (), "fill" {
        (address as *mut u8).write_bytes(value.cast_unsigned(), bytes.to_c());
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_putBooleans(
        env, address: jlong, values: jobject, from: jint, length: jint,
    ) -> (), "putBooleans" {
        jni!(env.GetBooleanArrayRegion(values, from, length, address as *mut jboolean));
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_getBooleans(
        env, address: jlong, values: jobject, from: jint, length: jint,
    ) -> (), "getBooleans" {
        let truths: Vec<jboolean> = (0..length as usize).map(|i| (address as *const u8).add(i).read() != 0).collect();
        jni!(env.SetBooleanArrayRegion(values, from, length, truths.as_ptr()));
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_compare(env, a: jlong, b: jlong, bytes: jlong) -> jint, "compare" {
        Ok(memcmp(a as *const c_void, b as *const c_void, bytes.to_c()))
    }

    Java_org_ferrocl_NativeMemory_find(env, address: jlong, bytes: jlong, value: jbyte) -> jlong, "find" {
        Ok(memchr(address as *const c_void, value.into(), bytes.to_c()) as jlong)
    }

    Java_org_ferrocl_NativeMemory_empty(env, buffer: jobject) -> (), "empty" {
        buffer::empty(env, buffer);
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_isScoped(env, buffer: jobject) -> jboolean, "isScoped" {
        Ok(buffer::scope(env, buffer).is_some())
    }

    Java_org_ferrocl_NativeMemory_isClosed(env, buffer: jobject) -> jboolean, "isClosed" {
        Ok(buffer::is_closed(env, buffer))
    }
}
