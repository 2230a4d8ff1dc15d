//! Java objects as listeners of the driver's notifications.

use super::{Env, Global, Ids, threads};
use ferrocl_driver::notify::{Listener, Notice};
use ferrocl_driver::{Error, Result};
use jni_sys::{jmethodID, jobject, jvalue, jweak};
use std::ffi::{CStr, CString};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

/// A listener that calls a void method of the object, with what `arguments` makes of the notice. `None` for null.
///
/// The method runs on any thread, where `FindClass` sees only the JDK's classes.
pub unsafe fn new<const N: usize>(
    env: Env,
    object: jobject,
    (name, signature): (&CStr, &CStr),
    arguments: impl Fn(Env, &Notice) -> Result<[jvalue; N]> + Send + Sync + 'static,
) -> Result<Option<Listener>> {
    if object.is_null() {
        return Ok(None);
    }
    // SAFETY: the object is live.
    let (method, object) = unsafe { (method_of(env, object, name, signature), Global::new(env, object)) };
    let method = Ids(method.ok_or_else(|| Error::invalid_value(format!("the listener has no method {name:?}")))?);
    Ok(Some(Arc::new(move |notice| {
        let method = &method;
        upcall(|env| {
            // SAFETY: the object keeps its class and so its method, and the arguments are those of the signature.
            unsafe { jni!(env.CallVoidMethodA(object.get(), method.0, arguments(env, notice)?.as_ptr())) };
            Ok(())
        });
    })))
}

/// As [`Env::method_of`], which takes longer than the rest of a registration. The last answer is remembered.
unsafe fn method_of(env: Env, object: jobject, name: &CStr, signature: &CStr) -> Option<jmethodID> {
    type Answer = (jweak, [CString; 2], jmethodID);
    static LAST: Mutex<Ids<Option<Answer>>> = Mutex::new(Ids(None));
    // SAFETY: the object is live. The weak reference is only compared, and a class that matches it keeps its methods.
    unsafe {
        let class = jni!(env.GetObjectClass(object));
        let Ok(mut last) = LAST.try_lock() else { return env.method(class, name, signature) };
        if let Some((known, spelling, method)) = &last.0
            && spelling.each_ref().map(CString::as_c_str) == [name, signature]
            && jni!(env.IsSameObject(*known, class))
        {
            return Some(*method);
        }
        let method = env.method(class, name, signature)?;
        if let Some((replaced, ..)) =
            last.0.replace((jni!(env.NewWeakGlobalRef(class)), [name, signature].map(CStr::to_owned), method))
        {
            jni!(env.DeleteWeakGlobalRef(replaced));
        }
        Some(method)
    }
}

/// Calls Java from any thread. An exception goes to the thread's uncaught-exception handler, and a panic stops here.
pub fn upcall(call: impl FnOnce(Env) -> Result<()>) {
    if ferrocl_driver::exit::has_begun() {
        return;
    }
    threads::with_env(|env| {
        env.in_frame(|| {
            if let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(|| call(env)))
                && let Some(reason) = error.reason()
            {
                log::error!("cannot call a listener: {reason}");
            }
            if env.has_exception() {
                report_uncaught(env);
            }
        });
    });
}

#[cold]
fn report_uncaught(env: Env) -> Option<()> {
    // SAFETY: each method is its object's own, and gets the arguments of its signature.
    unsafe {
        let exception = jni!(env.ExceptionOccurred());
        jni!(env.ExceptionClear());
        let thread = env.get_static(c"java/lang/Thread", c"currentThread", c"()Ljava/lang/Thread;")?;
        let getter = c"()Ljava/lang/Thread$UncaughtExceptionHandler;";
        let handler = env.get(thread, env.method_of(thread, c"getUncaughtExceptionHandler", getter)?)?;
        let method = env.method_of(handler, c"uncaughtException", c"(Ljava/lang/Thread;Ljava/lang/Throwable;)V")?;
        jni!(env.CallVoidMethodA(handler, method, [jvalue { l: thread }, jvalue { l: exception }].as_ptr()));
        env.unless_thrown(())
    }
}
