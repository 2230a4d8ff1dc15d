//! The calling thread's JNI environment.

use ferrocl_driver::{Error, Result};
use jni_sys::{JNIEnv, jclass, jfieldID, jmethodID, jobject, jvalue};
use opencl_sys::CL_OUT_OF_HOST_MEMORY;
use std::ffi::CStr;
use std::ptr::null_mut;

/// Calls a JNI function of version 1.4 or older: `jni!(env.FindClass(name))`. Unsafe, as the function is.
macro_rules! jni {
    ($env:ident.$function:ident($($argument:expr),* $(,)?)) => {
        ((**$env.raw()).v1_4.$function)($env.raw(), $($argument),*)
    };
}

/// Only the JVM makes one, and it cannot leave its thread.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env(*mut JNIEnv);

impl Env {
    #[inline]
    pub fn raw(self) -> *mut JNIEnv {
        self.0
    }

    pub fn has_exception(self) -> bool {
        // SAFETY: it may be called at any time.
        unsafe { jni!(self.ExceptionCheck()) }
    }

    /// Fails if an exception is pending. It stays pending, and is what the Java caller gets.
    pub fn check(self) -> Result<()> {
        if self.has_exception() { Err(Error::from_status(CL_OUT_OF_HOST_MEMORY)) } else { Ok(()) }
    }

    /// The value, or `None` if getting it threw. The exception is dropped.
    pub fn unless_thrown<T>(self, value: T) -> Option<T> {
        if !self.has_exception() {
            return Some(value);
        }
        // SAFETY: it may be called at any time.
        unsafe { jni!(self.ExceptionClear()) };
        None
    }

    /// Runs `action`, and then frees the local references that it made.
    pub fn in_frame<T>(self, action: impl FnOnce() -> T) -> T {
        // SAFETY: both may be called with an exception pending, and only a frame that was pushed is popped.
        unsafe {
            let is_pushed = jni!(self.PushLocalFrame(16)) == 0;
            let result = action();
            if is_pushed {
                jni!(self.PopLocalFrame(null_mut()));
            }
            result
        }
    }

    /// A class, as the class of the running native sees it.
    pub fn class(self, name: &CStr) -> Option<jclass> {
        // SAFETY: the name is a C string.
        self.unless_thrown(unsafe { jni!(self.FindClass(name.as_ptr())) })
    }

    pub unsafe fn field(self, class: jclass, name: &CStr, signature: &CStr) -> Option<jfieldID> {
        // SAFETY: the class is live, and the names are C strings.
        self.unless_thrown(unsafe { jni!(self.GetFieldID(class, name.as_ptr(), signature.as_ptr())) })
    }

    pub unsafe fn method(self, class: jclass, name: &CStr, signature: &CStr) -> Option<jmethodID> {
        // SAFETY: the class is live, and the names are C strings.
        self.unless_thrown(unsafe { jni!(self.GetMethodID(class, name.as_ptr(), signature.as_ptr())) })
    }

    /// A method of the object's class.
    pub unsafe fn method_of(self, object: jobject, name: &CStr, signature: &CStr) -> Option<jmethodID> {
        // SAFETY: the object is live.
        self.in_frame(|| unsafe { self.method(jni!(self.GetObjectClass(object)), name, signature) })
    }

    /// Calls a static method that takes nothing and returns an object.
    pub fn get_static(self, class: &CStr, name: &CStr, signature: &CStr) -> Option<jobject> {
        let class = self.class(class)?;
        // SAFETY: the method is the class's own, and takes no arguments.
        unsafe {
            let method = self.unless_thrown(jni!(self.GetStaticMethodID(class, name.as_ptr(), signature.as_ptr())))?;
            self.unless_thrown(jni!(self.CallStaticObjectMethodA(class, method, null_mut())))
        }
    }

    /// Calls a method that takes nothing and returns an object. `None` for null too.
    pub unsafe fn get(self, object: jobject, method: jmethodID) -> Option<jobject> {
        // SAFETY: the object has the method, which takes no arguments.
        self.unless_thrown(unsafe { jni!(self.CallObjectMethodA(object, method, null_mut())) })
            .filter(|result| !result.is_null())
    }

    /// Calls a method that takes nothing and returns a boolean.
    pub unsafe fn ask(self, object: jobject, method: jmethodID) -> Option<bool> {
        // SAFETY: the object has the method, which takes no arguments.
        self.unless_thrown(unsafe { jni!(self.CallBooleanMethodA(object, method, null_mut())) })
    }

    /// Makes an object through the constructor with that signature. On failure the exception stays pending.
    pub unsafe fn new_object(self, class: &CStr, signature: &CStr, arguments: &[jvalue]) -> Result<jobject> {
        // SAFETY: the arguments are those of the signature, and each step is checked before the next.
        unsafe {
            let class = jni!(self.FindClass(class.as_ptr()));
            self.check()?;
            let constructor = jni!(self.GetMethodID(class, c"<init>".as_ptr(), signature.as_ptr()));
            self.check()?;
            let object = jni!(self.NewObjectA(class, constructor, arguments.as_ptr()));
            self.check().map(|()| object)
        }
    }

    /// Throws a new exception, made by the constructor with that signature.
    pub unsafe fn throw(self, class: &CStr, signature: &CStr, arguments: &[jvalue]) -> Result<()> {
        // SAFETY: the class is a `Throwable`, and the arguments are those of the signature.
        unsafe { jni!(self.Throw(self.new_object(class, signature, arguments)?)) };
        Ok(())
    }

    /// Throws a new exception of a class that has a constructor for a message.
    pub unsafe fn throw_message(self, class: &CStr, message: &str) -> Result<()> {
        // SAFETY: the argument is that of the signature.
        unsafe { self.throw(class, c"(Ljava/lang/String;)V", &[jvalue { l: self.new_string(message)? }]) }
    }
}
