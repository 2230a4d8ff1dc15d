//! The natives of `com.jogamp.opencl.llb.impl`, for JogAmp's jars 2.3.2 and 2.6.0 and for ours.
//!
//! A status goes back to Java as C gives it. Only a refusal is thrown. Each native's last argument is the address of
//! the driver's function, which serves only to find the OpenCL loader that GlueGen chose.

/// Defines natives as `export!` does, but each for a list of classes. The name is the method's, as JNI mangles it.
macro_rules! natives {
    ($(
        [$($class:ident)*] $method:ident($env:ident, $($name:ident: $type:ty),* $(,)?) -> $result:ty, $function:literal
        $body:block
    )*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, clippy::unused_unit)]
        unsafe fn $method($env: $crate::jvm::Env, _: jni_sys::jobject, $($name: $type),*) -> $result {
            // SAFETY: the JVM passes what the Java declaration says. The program vouches for handles.
            $crate::jvm::export::run($env, $function, $crate::jocl::throw, || unsafe { $body })
        }
        symbols! { [$($class)*] $method(env: $crate::jvm::Env, this: jni_sys::jobject, $($name: $type),*) -> $result }
    )*};
}

/// The compiler merges the copies into one function with several names.
macro_rules! symbols {
    ([$($class:ident)*] $method:ident $params:tt -> $result:ty) => { $(symbols! { $class $method $params -> $result })* };
    ($class:ident $method:ident($($name:ident: $type:ty),*) -> $result:ty) => {
        const _: () = {
            #[unsafe(export_name = concat!(
                "Java_com_jogamp_opencl_llb_impl_", stringify!($class), "_", stringify!($method)
            ))]
            #[allow(clippy::unused_unit)]
            unsafe extern "system" fn symbol($($name: $type),*) -> $result {
                // SAFETY: the native is the same in each class.
                unsafe { $method($($name),*) }
            }
        };
    };
}

mod listeners;
mod mappings;
mod nio;
mod pointer;
mod text;

use crate::jvm::Env;
use ferrocl_driver::{Error, Result, library};
use jni_sys::{jlong, jvalue};
use opencl_sys::CL_INVALID_OPERATION;

/// The regular natives, from the table of entry points.
#[allow(clippy::unnecessary_cast, reason = "a count may be a `cl_uint` or a `usize`")]
mod generated {
    use super::adopt;
    use super::nio::Class;
    use super::pointer::{Pointer, host};
    use crate::jvm::export::ToC;
    use crate::jvm::strings::text_pointer;
    use ferrocl_driver::call;
    use jni_sys::{jboolean, jint, jlong, jobject};
    use opencl_sys::*;
    use std::ffi::c_void;

    include!(concat!(env!("OUT_DIR"), "/jocl.rs"));
}

#[inline(always)]
fn adopt(function: jlong) -> Result<()> {
    library::adopt(function as *const _)
}

/// Throws what JOCL throws for a function that is not there, or else the `CLException` for the status.
fn throw(env: Env, function: &str, error: Error) -> Result<()> {
    let (status, reason) = (error.status(), error.reason().unwrap_or("the driver failed"));
    // SAFETY: the first class has a constructor for a message, and the factory gets the arguments of its signature.
    unsafe {
        if status == CL_INVALID_OPERATION {
            return env.throw_message(c"java/lang/UnsupportedOperationException", reason);
        }
        let arguments = [jvalue { i: status }, jvalue { l: env.new_string(&format!("{function}: {reason}"))? }];
        let class = jni!(env.FindClass(c"com/jogamp/opencl/CLException".as_ptr()));
        env.check()?;
        let signature = c"(ILjava/lang/String;)Lcom/jogamp/opencl/CLException;";
        let factory = jni!(env.GetStaticMethodID(class, c"newException".as_ptr(), signature.as_ptr()));
        env.check()?;
        let exception = jni!(env.CallStaticObjectMethodA(class, factory, arguments.as_ptr()));
        env.check()?;
        jni!(env.Throw(exception));
    }
    Ok(())
}
