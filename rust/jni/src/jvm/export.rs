//! The one wrapper around every native: it turns errors and panics into exceptions.

use super::Env;
use ferrocl_driver::{Error, Result};
use jni_sys::{jint, jlong};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Defines a native, whose body returns a `Result`.
///
/// ```ignore
/// export! { Java_a_B_flush(env, queue: jlong) -> (), "clFlush" { check(call::clFlush(queue.to_c())?) } }
/// ```
///
/// An `Err` goes, with the quoted name, to the [`Throw`] function called `throw` in the module that uses the macro.
macro_rules! export {
    ($(
        $(#[$attribute:meta])*
        $symbol:ident($env:ident $(, $name:ident: $type:ty)* $(,)?) -> $result:ty, $function:literal $body:block
    )*) => {$(
        $(#[$attribute])*
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, clippy::unused_unit)]
        pub unsafe extern "system" fn $symbol(
            $env: $crate::jvm::Env, _: jni_sys::jobject, $($name: $type),*
        ) -> $result {
            // SAFETY: the JVM passes what the Java declaration says. The Java side vouches for handles and addresses.
            $crate::jvm::export::run($env, $function, throw, || unsafe { $body })
        }
    )*};
}

/// Throws a binding's own exception for an error in the named function.
pub type Throw = fn(Env, &str, Error) -> Result<()>;

#[inline(always)]
pub fn run<T: Default>(env: Env, function: &str, throw: Throw, body: impl FnOnce() -> Result<T>) -> T {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => fail(env, function, throw, Ok(error)),
        Err(panic) => fail(env, function, throw, Err(panic)),
    }
    T::default()
}

#[cold]
fn fail(env: Env, function: &str, throw: Throw, failure: std::result::Result<Error, Box<dyn Any + Send>>) {
    if env.has_exception() {
        return;
    }
    // If throwing fails, the exception that made it fail is pending instead.
    _ = catch_unwind(AssertUnwindSafe(|| match failure {
        Ok(error) => throw(env, function, error),
        // SAFETY: the class has a constructor for a message.
        Err(panic) => unsafe { env.throw_message(c"java/lang/IllegalStateException", &describe(function, &*panic)) },
    }));
}

fn describe(function: &str, panic: &(dyn Any + Send)) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    format!("{function} hit a bug in FerroCL: {}", message.unwrap_or("no message"))
}

/// Java's signed numbers as C's types of the same width, so that swapped parameters do not compile.
pub trait ToC<C> {
    fn to_c(self) -> C;
}

macro_rules! to_c {
    ($($java:ty => $c:ty),*) => {$(
        impl ToC<$c> for $java {
            #[inline(always)]
            fn to_c(self) -> $c {
                self as $c
            }
        }
    )*};
}

to_c!(jint => i32, jint => u32, jlong => u64, jlong => usize, jlong => *mut std::ffi::c_void);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_keeps_its_message() {
        let fixed = catch_unwind(|| panic!("fixed")).unwrap_err();
        let formatted = catch_unwind(|| panic!("{}", std::hint::black_box(7))).unwrap_err();
        assert_eq!(describe("clFlush", &*fixed), "clFlush hit a bug in FerroCL: fixed");
        assert_eq!(describe("clFlush", &*formatted), "clFlush hit a bug in FerroCL: 7");
    }
}
