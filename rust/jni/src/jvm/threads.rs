//! Lets any thread call Java. One of ours or the driver's is attached once, as a daemon, until it ends.

use super::Env;
use jni_sys::{JNI_OK, JNI_VERSION_1_6, JavaVM, JavaVMAttachArgs};
use std::ffi::{CString, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

static VM: AtomicPtr<JavaVM> = AtomicPtr::new(null_mut());

pub unsafe fn set_vm(vm: *mut JavaVM) {
    VM.store(vm, Ordering::Release);
}

struct Attachment;

impl Drop for Attachment {
    fn drop(&mut self) {
        // A JVM that has ended would block the thread, which a driver's exit handler may be waiting for.
        if !ferrocl_driver::exit::has_begun() {
            let vm = VM.load(Ordering::Acquire);
            // SAFETY: we attached this thread, which is ending and so has no Java frames.
            unsafe { ((**vm).v1_4.DetachCurrentThread)(vm) };
        }
    }
}

thread_local!(static ATTACHMENT: Attachment = const { Attachment });

/// Runs `action` with this thread's environment. `None` if the JVM takes no more threads.
#[inline]
pub fn with_env<T>(action: impl FnOnce(Env) -> T) -> Option<T> {
    let (vm, mut env) = (VM.load(Ordering::Acquire), null_mut());
    // SAFETY: the JVM was set when it loaded this library. On success it has stored the environment, which `Env` wraps.
    unsafe {
        let is_attached = ((**vm).v1_4.GetEnv)(vm, &mut env, JNI_VERSION_1_6) == JNI_OK || attach(vm, &mut env);
        is_attached.then(|| action(std::mem::transmute::<*mut c_void, Env>(env)))
    }
}

#[cold]
unsafe fn attach(vm: *mut JavaVM, env: &mut *mut c_void) -> bool {
    if ferrocl_driver::exit::has_begun() || ATTACHMENT.try_with(|_| ()).is_err() {
        return false;
    }
    let name = CString::new(std::thread::current().name().unwrap_or("OpenCL driver")).unwrap_or_default();
    let mut arguments =
        JavaVMAttachArgs { version: JNI_VERSION_1_6, name: name.as_ptr().cast_mut(), group: null_mut() };
    // SAFETY: the JVM is live, and the arguments outlive the call.
    unsafe { ((**vm).v1_4.AttachCurrentThreadAsDaemon)(vm, env, (&raw mut arguments).cast()) == JNI_OK }
}
