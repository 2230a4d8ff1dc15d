//! Java objects as the host memory of a transfer.

use super::{Env, Global, array_bytes, buffer, threads};
use ferrocl_driver::{Array, Direction, Error, Hold, Host, Owner, Result, SharedArray};
use jni_sys::{JNI_ABORT, jlong, jobject};
use opencl_sys::CL_OUT_OF_HOST_MEMORY;
use std::ops::Range;
use std::ptr::null_mut;

/// A primitive array, or an object that keeps native memory alive.
pub struct JavaHost {
    env: Env,
    object: jobject,
    identity: jlong,
    /// The address, or the offset in the array.
    start: usize,
    length: usize,
}

impl JavaHost {
    /// The identity of any array. A positive one is that of [`Host::Direct`].
    pub const ARRAY: jlong = -1;
    pub const UNKNOWN: jlong = 0;

    /// The range must lie in the array, or in memory that is usable while the object is reachable.
    #[inline]
    pub unsafe fn new(env: Env, object: jobject, identity: jlong, start: jlong, length: jlong) -> Self {
        Self { env, object, identity, start: start as usize, length: length as usize }
    }

    #[inline]
    pub fn host(&self) -> Host<'_> {
        match *self {
            Self { identity: Self::ARRAY, start, length, .. } => Host::Array { array: self, offset: start, length },
            Self { start: 0, .. } => Host::Raw(null_mut()),
            Self { start, length, identity, .. } => {
                Host::Direct { address: start as *mut _, length, identity: identity as u64, owner: self }
            }
        }
    }
}

impl Owner for JavaHost {
    #[inline]
    fn check(&self, _: Direction) -> Result<()> {
        Ok(())
    }

    fn hold(&self) -> Hold {
        // SAFETY: the object is live or null.
        let reference = unsafe { Global::new(self.env, self.object) };
        Hold::new(reference.get().expose_provenance(), reference)
    }

    #[inline]
    fn is_held_by(&self, hold: &Hold) -> bool {
        let env = self.env;
        // SAFETY: both references are live or null: a token is the global reference that its hold keeps.
        unsafe { jni!(env.IsSameObject(hold.token as jobject, self.object)) }
    }

    fn watch(&self, max_bytes: usize) -> Option<Range<usize>> {
        // SAFETY: the object is live or null.
        unsafe { buffer::watch(self.env, self.object, max_bytes) }
    }
}

impl Array for JavaHost {
    unsafe fn copy(&self, direction: Direction, range: Range<usize>, native: *mut u8) {
        // SAFETY: the object is a primitive array, and the caller vouches for the range.
        unsafe { array_bytes::copy(self.env, self.object, direction, range, native) };
    }

    fn share(&self) -> SharedArray {
        // SAFETY: the object is live.
        let array = unsafe { Global::new(self.env, self.object) };
        let (start, length) = (self.start, self.length);
        Box::new(move |visitor| {
            threads::with_env(|env| visitor(&Self { env, object: array.get(), identity: Self::ARRAY, start, length }));
        })
    }

    fn lend(&self, read: &mut dyn FnMut(*const u8)) -> Result<()> {
        let env = self.env;
        // SAFETY: the object is a primitive array, and the reader makes no JNI call.
        unsafe {
            let start = jni!(env.GetPrimitiveArrayCritical(self.object, null_mut()));
            if start.is_null() {
                return Err(Error::refusal(CL_OUT_OF_HOST_MEMORY, "the JVM cannot give access to the array"));
            }
            read(start.cast());
            jni!(env.ReleasePrimitiveArrayCritical(self.object, start, JNI_ABORT));
        }
        Ok(())
    }
}
