//! What may be kept between calls: global references, and the IDs of fields and methods.

use super::{Env, threads};
use jni_sys::jobject;
use std::sync::atomic::{AtomicUsize, Ordering};

static LIVE: AtomicUsize = AtomicUsize::new(0);

/// Keeps an object, or null, reachable. It may be dropped on any thread.
pub struct Global(jobject);

// SAFETY: a global reference is valid on every thread.
unsafe impl Send for Global {}
// SAFETY: as above, and it is never changed.
unsafe impl Sync for Global {}

impl Global {
    pub unsafe fn new(env: Env, object: jobject) -> Self {
        LIVE.fetch_add(1, Ordering::Relaxed);
        // SAFETY: the object is live or null.
        Self(unsafe { jni!(env.NewGlobalRef(object)) })
    }

    /// For a class of the JDK's, in a static. It does not count as [`Global::live`].
    pub unsafe fn forever(env: Env, class: jobject) -> Self {
        // SAFETY: the class is live.
        Self(unsafe { jni!(env.NewGlobalRef(class)) })
    }

    #[inline]
    pub fn get(&self) -> jobject {
        self.0
    }

    pub fn live() -> usize {
        LIVE.load(Ordering::Relaxed)
    }
}

impl Drop for Global {
    fn drop(&mut self) {
        // A thread that enters a JVM that has ended never comes back, and might hold one of the driver's locks.
        if !ferrocl_driver::exit::has_begun() {
            // SAFETY: this is the reference that `new` made. It may be deleted with an exception pending.
            threads::with_env(|env| unsafe { jni!(env.DeleteGlobalRef(self.0)) });
        }
        LIVE.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Field and method IDs, which are good for as long as their classes are loaded.
pub struct Ids<T>(pub T);

// SAFETY: field and method IDs are valid on every thread.
unsafe impl<T> Send for Ids<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Ids<T> {}
