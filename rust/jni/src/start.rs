//! What happens once, when the JVM loads this library.

use crate::jvm::{Env, buffer, hook, threads};
use jni_sys::{JNI_ERR, JNI_VERSION_1_6, JavaVM, jint};
use std::ffi::c_void;
use std::sync::Once;

/// The JVM calls this again if the class loader that had the library is collected, and another loads it.
#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnLoad(vm: *mut JavaVM, _: *mut c_void) -> jint {
    static ONCE: Once = Once::new();
    let started = std::panic::catch_unwind(|| {
        ONCE.call_once(|| {
            _ = env_logger::try_init_from_env(env_logger::Env::new().filter_or("FERROCL_LOG", "error"));
            stay_loaded();
            // SAFETY: the JVM passes itself.
            unsafe { threads::set_vm(vm) };
            threads::with_env(prepare).expect("the loading thread is attached");
        });
    });
    if started.is_ok() { JNI_VERSION_1_6 } else { JNI_ERR }
}

fn prepare(env: Env) {
    buffer::prepare(env);
    hook::at_exit(env, |_| {
        ferrocl_driver::exit::prepare();
        None
    });
}

/// Our threads, our callbacks and the signal handler outlive any class loader.
#[cfg(unix)]
fn stay_loaded() {
    let mut info = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills `info` unless it returns 0. Opening a library that is loaded only counts a reference.
    unsafe {
        if libc::dladdr(stay_loaded as *const c_void, info.as_mut_ptr()) != 0 {
            libc::dlopen(info.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}

/// Our threads and our callbacks outlive any class loader.
#[cfg(windows)]
fn stay_loaded() {
    const PIN_FROM_ADDRESS: u32 = 0x1 | 0x4;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
    }
    // SAFETY: the address lies in this library, and there is room for its handle.
    unsafe { GetModuleHandleExW(PIN_FROM_ADDRESS, stay_loaded as *const c_void, &mut std::ptr::null_mut()) };
}
