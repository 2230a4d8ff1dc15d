//! `org.ferrocl.NativeMemory`.

use crate::jvm::export::ToC;
use crate::jvm::{Env, buffer};
use ferrocl_driver::{Error, Result, regions};
use jni_sys::{jboolean, jbyte, jint, jlong, jobject};
use opencl_sys::CL_OUT_OF_HOST_MEMORY;

/// Only an allocation can fail here.
fn throw(env: Env, _: &str, error: Error) -> Result<()> {
    // SAFETY: the class has a constructor for a message.
    unsafe { env.throw_message(c"java/lang/OutOfMemoryError", &error.reason.unwrap_or_default()) }
}

export! {
    Java_org_ferrocl_NativeMemory_allocate(env, bytes: jlong) -> jlong, "allocate" {
        let refusal = || Error::refusal(CL_OUT_OF_HOST_MEMORY, format!("no native memory for {bytes} bytes"));
        Ok(regions::allocate(bytes.to_c()).ok_or_else(refusal)? as jlong)
    }

    Java_org_ferrocl_NativeMemory_free(env, address: jlong) -> (), "free" {
        regions::forget(address.to_c());
        Ok(())
    }

    Java_org_ferrocl_NativeMemory_newBuffer(env, address: jlong, length: jint, owner: jobject) -> jobject, "newBuffer" {
        let bytes = jni!(env.NewDirectByteBuffer(address.to_c(), length.into()));
        env.check()?;
        buffer::attach(env, bytes, owner);
        Ok(bytes)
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
