//! Java objects as the host memory of a transfer.

use super::{Env, Global, buffer};
use ferrocl_driver::{Array, Direction, Error, Hold, Host, Owner, Result};
use jni_sys::{JNI_ABORT, jlong, jobject};
use opencl_sys::CL_OUT_OF_HOST_MEMORY;
use std::ops::Range;
use std::ptr::null_mut;

/// A primitive array, or an object that keeps native memory alive.
pub struct JavaHost {
    env: Env,
    object: jobject,
    is_array: bool,
    /// The address, or the offset in the array.
    start: usize,
    length: usize,
}

impl JavaHost {
    /// The range must lie in the array, or in memory that is usable while the object is reachable.
    #[inline]
    pub unsafe fn new(env: Env, object: jobject, is_array: bool, start: jlong, length: jlong) -> Self {
        Self { env, object, is_array, start: start as usize, length: length as usize }
    }

    #[inline]
    pub fn host(&self) -> Host<'_> {
        match *self {
            Self { is_array: true, start, length, .. } => Host::Array { array: self, offset: start, length },
            Self { start: 0, .. } => Host::Raw(null_mut()),
            Self { start, length, .. } => Host::Direct { address: start as *mut _, length, owner: self },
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
        Box::new(unsafe { Global::new(self.env, self.object) })
    }

    fn is_held_by(&self, hold: &Hold) -> bool {
        let env = self.env;
        // SAFETY: both references are live or null.
        hold.downcast_ref::<Global>().is_some_and(|held| unsafe { jni!(env.IsSameObject(held.get(), self.object)) })
    }

    fn watch(&self) -> Option<Range<usize>> {
        // SAFETY: the object is live or null.
        unsafe { buffer::watch(self.env, self.object) }
    }
}

impl Array for JavaHost {
    fn visit(&self, direction: Direction, action: &mut dyn FnMut(*mut u8)) -> Result<()> {
        struct Critical<'a>(&'a JavaHost, *mut std::ffi::c_void, Direction);
        impl Drop for Critical<'_> {
            fn drop(&mut self) {
                let (env, mode) = (self.0.env, if self.2 == Direction::ToHost { 0 } else { JNI_ABORT });
                // SAFETY: this ends the critical section that `visit` began.
                unsafe { jni!(env.ReleasePrimitiveArrayCritical(self.0.object, self.1, mode)) };
            }
        }
        let env = self.env;
        // SAFETY: the object is a primitive array, and the action makes no JNI call.
        let start = unsafe { jni!(env.GetPrimitiveArrayCritical(self.object, null_mut())) };
        if start.is_null() {
            return Err(Error::refusal(CL_OUT_OF_HOST_MEMORY, "the JVM cannot give access to the array"));
        }
        let _critical = Critical(self, start, direction);
        action(start.cast());
        Ok(())
    }
}
