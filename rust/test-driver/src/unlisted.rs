//! Functions that LWJGL 2 binds and the table lacks: one from a draft of OpenCL 1.2, and Apple's loggers.

use crate::state::state;
use opencl_sys::{CL_SUCCESS, cl_context, cl_int, cl_uint};
use std::ffi::{c_char, c_void};

pub fn address(name: &[u8]) -> Option<*mut c_void> {
    match name {
        b"clSetPrintfCallback" => Some(clSetPrintfCallback as *mut c_void),
        b"clLogMessagesToSystemLogAPPLE" | b"clLogMessagesToStdoutAPPLE" | b"clLogMessagesToStderrAPPLE" => {
            Some(clLogMessagesAPPLE as *mut c_void)
        }
        _ => None,
    }
}

fn record(line: String) {
    if let Some(lines) = &mut state().trial.recording {
        lines.push(line);
    }
}

/// Prints `café` at once, from text that does not end there.
unsafe extern "system" fn clSetPrintfCallback(
    context: cl_context,
    print: unsafe extern "system" fn(cl_context, cl_uint, *const c_char, *mut c_void),
    user_data: *mut c_void,
) -> cl_int {
    record(format!("clSetPrintfCallback context={}", context as i64));
    // SAFETY: the text has that many bytes, and the user data is the callback's own.
    unsafe { print(context, "café".len() as cl_uint, c"café au lait".as_ptr(), user_data) };
    CL_SUCCESS
}

extern "system" fn clLogMessagesAPPLE(message: i64, private_info: i64, size: i64, user_data: i64) {
    record(format!(
        "clLogMessagesAPPLE message={message} private_info={private_info} size={size} user_data={user_data}"
    ));
}
