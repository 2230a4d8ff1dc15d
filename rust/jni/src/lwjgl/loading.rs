//! What the jar asks as it starts: whether this is the right library, and where OpenCL is.

use super::{handlers, pointer};
use crate::jvm::Env;
use ferrocl_driver::{Error, Result, call, library};
use jni_sys::{jboolean, jint, jlong, jobject};
use std::ffi::CStr;

/// The version of its natives that the jar demands on this system.
const NATIVES_VERSION: jint = if cfg!(windows) {
    24
} else if cfg!(target_os = "macos") {
    25
} else {
    19
};

/// The last of the files that the jar tries. On macOS it then calls `nCreateDefault`.
const LAST_CANDIDATE: &CStr = if cfg!(windows) { c"OpenCL.dll" } else { c"libOpenCL.so" };

fn throw(env: Env, _: &str, error: Error) -> Result<()> {
    // SAFETY: the class has a constructor for a message.
    unsafe { env.throw_message(c"org/lwjgl/LWJGLException", error.reason().unwrap_or_default()) }
}

/// The jar replaces the reason for a failure with its own words, so that is logged too.
fn search() -> Result<()> {
    library::load().map(drop).inspect_err(|error| log::error!("{}", error.reason().unwrap_or_default()))
}

/// Uses the file as the loader, if it is one.
#[cfg(unix)]
fn open(file: &CStr) -> Result<()> {
    // SAFETY: the names are C strings, and an OpenCL loader's initialisers ask nothing of the process.
    let function = unsafe {
        let library = libc::dlopen(file.as_ptr(), libc::RTLD_LAZY);
        if library.is_null() { library } else { libc::dlsym(library, c"clGetPlatformIDs".as_ptr()) }
    };
    if function.is_null() { Err(Error::invalid_value("It is no OpenCL loader")) } else { library::adopt(function) }
}

/// Windows has one loader, which it finds by name.
#[cfg(not(unix))]
fn open(_file: &CStr) -> Result<()> {
    search()
}

/// The address of a function of the loader or of an extension, or 0.
pub fn function_address(name: &CStr) -> jlong {
    let exported = library::symbol(name);
    if !exported.is_null() {
        return exported as jlong;
    }
    // SAFETY: the name is a C string.
    unsafe { call::clGetExtensionFunctionAddress(name.as_ptr()) }.map_or(0, |address| address as jlong)
}

export! {
    Java_org_lwjgl_DefaultSysImplementation_getJNIVersion(env) -> jint, "getJNIVersion" {
        Ok(NATIVES_VERSION)
    }

    Java_org_lwjgl_DefaultSysImplementation_getPointerSize(env) -> jint, "getPointerSize" {
        Ok(size_of::<usize>() as jint)
    }

    /// `FERROCL_LOG` says what this library logs.
    Java_org_lwjgl_DefaultSysImplementation_setDebug(env, _enabled: jboolean) -> (), "setDebug" {
        Ok(())
    }

    /// `Sys.getTime()`, in milliseconds. On other systems the jar tells the time itself.
    #[cfg(windows)]
    Java_org_lwjgl_WindowsSysImplementation_nGetTime(env) -> jlong, "getTime" {
        static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
        Ok(START.elapsed().as_millis() as jlong)
    }

    /// The jar tries one file after another. Our own search comes last, so that a loader that an application brings wins.
    Java_org_lwjgl_opencl_CL_nCreate(env, file: jobject) -> (), "CL.create" {
        handlers::forget();
        let file = env.c_string(file)?.unwrap_or_default();
        if *file == *LAST_CANDIDATE { search() } else { open(&file) }
    }

    Java_org_lwjgl_opencl_CL_nCreateDefault(env) -> (), "CL.create" {
        search()
    }

    /// The loader stays: its threads and signal handlers outlive any call.
    Java_org_lwjgl_opencl_CL_nDestroy(env) -> (), "CL.destroy" {
        Ok(())
    }

    /// Nothing is bound to the loader, so nothing goes stale. Unbinding would also undo a take-over.
    Java_org_lwjgl_opencl_CL_resetNativeStubs(env, _class: jobject) -> (), "CL.destroy" {
        Ok(())
    }

    Java_org_lwjgl_opencl_CL_ngetFunctionAddress(env, name: jlong) -> jlong, "getFunctionAddress" {
        Ok(function_address(CStr::from_ptr(pointer(name))))
    }
}
