//! Apple's three loggers. They are context callbacks that the driver supplies, and so are not in the table.

use super::loading::function_address;
use super::{pointer, throw};
use crate::jvm::export::ToC;
use jni_sys::jlong;
use std::ffi::{c_char, c_void};

type Logger = unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void);

macro_rules! logger {
    ($name:literal, $getter:ident, $caller:ident) => {
        export! {
            $getter(env) -> jlong, "CallbackUtil" { Ok(function_address($name)) }

            /// The jar has checked that the address is not null.
            $caller(env, message: jlong, info: jlong, size: jlong, data: jlong, function: jlong) -> (), "clLogMessages" {
                let log = std::mem::transmute::<*mut c_void, Logger>(function.to_c());
                log(pointer(message), pointer(info), size.to_c(), pointer(data));
                Ok(())
            }
        }
    };
}

logger!(
    c"clLogMessagesToSystemLogAPPLE",
    Java_org_lwjgl_opencl_CallbackUtil_getLogMessageToSystemLogAPPLE,
    Java_org_lwjgl_opencl_APPLEContextLoggingFunctions_nclLogMessagesToSystemLogAPPLE
);
logger!(
    c"clLogMessagesToStdoutAPPLE",
    Java_org_lwjgl_opencl_CallbackUtil_getLogMessageToStdoutAPPLE,
    Java_org_lwjgl_opencl_APPLEContextLoggingFunctions_nclLogMessagesToStdoutAPPLE
);
logger!(
    c"clLogMessagesToStderrAPPLE",
    Java_org_lwjgl_opencl_CallbackUtil_getLogMessageToStderrAPPLE,
    Java_org_lwjgl_opencl_APPLEContextLoggingFunctions_nclLogMessagesToStderrAPPLE
);
