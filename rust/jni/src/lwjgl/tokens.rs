//! What the jar takes for global references to its listeners.
//!
//! It makes one before each registration, and deletes it if that fails, though the listener may have run by then. So it
//! gets a number, which is harmless to delete twice.

use super::throw;
use crate::jvm::Global;
use jni_sys::{jlong, jobject};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

fn objects() -> MutexGuard<'static, BTreeMap<jlong, Arc<Global>>> {
    static OBJECTS: Mutex<BTreeMap<jlong, Arc<Global>>> = Mutex::new(BTreeMap::new());
    OBJECTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The object, which the token then no longer keeps.
pub fn take(token: jlong) -> Option<Arc<Global>> {
    objects().remove(&token)
}

pub fn get(token: jlong) -> Option<Arc<Global>> {
    objects().get(&token).cloned()
}

export! {
    Java_org_lwjgl_opencl_CallbackUtil_ncreateGlobalRef(env, object: jobject) -> jlong, "createGlobalRef" {
        static NEXT: AtomicI64 = AtomicI64::new(1);
        let (token, object) = (NEXT.fetch_add(1, Ordering::Relaxed), Arc::new(Global::new(env, object)));
        objects().insert(token, object);
        Ok(token)
    }

    Java_org_lwjgl_opencl_CallbackUtil_deleteGlobalRef(env, token: jlong) -> (), "deleteGlobalRef" {
        drop(take(token));
        Ok(())
    }
}
