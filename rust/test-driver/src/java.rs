//! The one native of `org.ferrocl.testing.TestDriver`. Commands and answers are ASCII.

use crate::control;
use jni_sys::{JNIEnv, jclass, jstring};
use std::ffi::{CStr, CString};
use std::ptr::null_mut;

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_org_ferrocl_testing_TestDriver_run(
    env: *mut JNIEnv,
    _: jclass,
    command: jstring,
) -> jstring {
    let c_string = |text: String| CString::new(text).unwrap_or_default();
    // SAFETY: the JVM passes this thread's environment, and `TestDriver` a string that is not null.
    unsafe {
        let jni = &(**env).v1_2;
        let characters = (jni.GetStringUTFChars)(env, command, null_mut());
        if characters.is_null() {
            return null_mut();
        }
        let text = CStr::from_ptr(characters).to_string_lossy().into_owned();
        (jni.ReleaseStringUTFChars)(env, command, characters);
        match control::run(&text) {
            Ok(lines) => (jni.NewStringUTF)(env, c_string(lines.join("\n")).as_ptr()),
            Err(problem) => {
                let class = (jni.FindClass)(env, c"java/lang/IllegalArgumentException".as_ptr());
                (jni.ThrowNew)(env, class, c_string(problem).as_ptr());
                null_mut()
            }
        }
    }
}
