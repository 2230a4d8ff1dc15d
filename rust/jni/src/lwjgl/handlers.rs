//! The methods through which the jar's callback classes are called.

use crate::jvm::{Env, Global};
use ferrocl_driver::{Error, Result};
use jni_sys::{_jmethodID, jmethodID, jvalue};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

pub static CONTEXT: Handler = Handler::new(
    c"org/lwjgl/opencl/CLContextCallback",
    c"handleMessage",
    c"(Ljava/lang/String;Ljava/nio/ByteBuffer;)V",
);
pub static PROGRAM: Handler = Handler::new(c"org/lwjgl/opencl/CLProgramCallback", c"handleMessage", c"(J)V");
pub static EVENT: Handler = Handler::new(c"org/lwjgl/opencl/CLEventCallback", c"handleMessage", c"(JI)V");
pub static DESTRUCTOR: Handler =
    Handler::new(c"org/lwjgl/opencl/CLMemObjectDestructorCallback", c"handleMessage", c"(J)V");
pub static PRINTF: Handler =
    Handler::new(c"org/lwjgl/opencl/CLPrintfCallback", c"handleMessage", c"(Ljava/lang/String;)V");
pub static NATIVE_KERNEL: Handler =
    Handler::new(c"org/lwjgl/opencl/CLNativeKernel", c"execute", c"([Ljava/nio/ByteBuffer;)V");

pub struct Handler {
    class: &'static CStr,
    name: &'static CStr,
    signature: &'static CStr,
    method: AtomicPtr<_jmethodID>,
}

impl Handler {
    const fn new(class: &'static CStr, name: &'static CStr, signature: &'static CStr) -> Self {
        Self { class, name, signature, method: AtomicPtr::new(null_mut()) }
    }

    /// Finds the method. Only inside one of the jar's natives does `FindClass` see the jar.
    pub fn prepare(&self, env: Env) -> Result<()> {
        if self.method.load(Ordering::Acquire).is_null() {
            // SAFETY: the class is live.
            let method =
                env.class(self.class).and_then(|class| unsafe { env.method(class, self.name, self.signature) });
            let lacking = || Error::invalid_value(format!("this is not LWJGL 2.9.3: it lacks {:?}", self.class));
            self.method.store(method.ok_or_else(lacking)?, Ordering::Release);
        }
        Ok(())
    }

    /// The handler was prepared, the object is of its class, and the arguments are those of its signature.
    pub unsafe fn call(&self, env: Env, object: &Global, arguments: &[jvalue]) {
        let method: jmethodID = self.method.load(Ordering::Acquire);
        // SAFETY: as the caller promises. The object keeps its class loaded, and so the method.
        unsafe { jni!(env.CallVoidMethodA(object.get(), method, arguments.as_ptr())) }
    }
}

/// For a jar that another class loader has loaded anew. This library stays, but the old jar's methods are gone.
pub fn forget() {
    for handler in [&CONTEXT, &PROGRAM, &EVENT, &DESTRUCTOR, &PRINTF, &NATIVE_KERNEL] {
        handler.method.store(null_mut(), Ordering::Release);
    }
}
