//! A `Runnable` that calls a Rust function, for the JDK to run when it frees a buffer and when it exits.
//!
//! Under a stock jar none of our classes is there, so the class is defined from here. It goes to the boot loader, where
//! it keeps no class loader alive:
//!
//! ```java
//! public final class Hook implements Runnable { long function, argument; Runnable next; public native void run(); }
//! ```

use super::{Env, Global, Ids, threads};
use ferrocl_driver::regions::StillInUse;
use jni_sys::{JNINativeMethod, jfieldID, jlong, jmethodID, jobject, jsize, jvalue};
use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

/// Gets the hook's argument. What it returns, the next `Runnable` waits for.
pub type Function = fn(usize) -> Option<StillInUse>;

struct Class {
    class: Global,
    function: jfieldID,
    argument: jfieldID,
    next: jfieldID,
    run: jmethodID,
}

static CLASS: OnceLock<Ids<Option<Class>>> = OnceLock::new();

/// The class file, as chapter 4 of the JVM specification lays it out.
fn class_file(name: &str) -> Vec<u8> {
    const PUBLIC_FINAL_SUPER: u16 = 0x31;
    const PUBLIC_NATIVE: u16 = 0x101;
    let texts = [
        name,
        "java/lang/Object",
        "java/lang/Runnable",
        "function",
        "argument",
        "J",
        "next",
        "Ljava/lang/Runnable;",
        "run",
        "()V",
    ];
    // The constants are the texts, counted from 1, and then a class for each of the first three.
    let text = |wanted| texts.iter().position(|&text| text == wanted).expect("listed above") as u16 + 1;
    let class = |index: u16| texts.len() as u16 + index;
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();

    let mut file = words(&[0xCAFE, 0xBABE, 0, 52, class(3) + 1]);
    for text in texts {
        file.extend([&[1], &*words(&[text.len() as u16]), text.as_bytes()].concat());
    }
    for index in 1..=3 {
        file.extend([&[7], &*words(&[index])].concat());
    }
    file.extend(words(&[PUBLIC_FINAL_SUPER, class(1), class(2), 1, class(3), 3]));
    for (field, type_) in [("function", "J"), ("argument", "J"), ("next", "Ljava/lang/Runnable;")] {
        file.extend(words(&[0, text(field), text(type_), 0]));
    }
    file.extend(words(&[1, PUBLIC_NATIVE, text("run"), text("()V"), 0, 0]));
    file
}

fn define(env: Env) -> Option<Class> {
    // Each copy of this library in the process needs a class of its own.
    let name = format!("org/ferrocl/boot/Hook{:x}", (&raw const CLASS).addr());
    let (file, name) = (class_file(&name), CString::new(name).ok()?);
    let native = JNINativeMethod {
        name: c"run".as_ptr().cast_mut(),
        signature: c"()V".as_ptr().cast_mut(),
        fnPtr: run as *mut c_void,
    };
    // SAFETY: the lengths are those of the file and of the one native, which has the signature that it is bound to.
    unsafe {
        let class = jni!(env.DefineClass(name.as_ptr(), null_mut(), file.as_ptr().cast(), file.len() as jsize));
        env.unless_thrown(())?;
        env.unless_thrown(jni!(env.RegisterNatives(class, &native, 1)))?;
        Some(Class {
            function: env.field(class, c"function", c"J")?,
            argument: env.field(class, c"argument", c"J")?,
            next: env.field(class, c"next", c"Ljava/lang/Runnable;")?,
            run: env.method(env.class(c"java/lang/Runnable")?, c"run", c"()V")?,
            class: Global::forever(env, class),
        })
    }
}

unsafe extern "system" fn run(env: Env, this: jobject) {
    let Some(Ids(Some(class))) = CLASS.get() else { return };
    // SAFETY: `new` made the object, and stored a `Function` and a `Runnable` or null in it.
    unsafe {
        let function = std::mem::transmute::<usize, Function>(jni!(env.GetLongField(this, class.function)) as usize);
        let argument = jni!(env.GetLongField(this, class.argument)) as usize;
        // The panic hook has reported it, and an exception from a cleaner would end the JVM.
        let in_use = std::panic::catch_unwind(|| function(argument)).unwrap_or_default();
        let next = jni!(env.GetObjectField(this, class.next));
        if next.is_null() {
            return;
        }
        if let Some(in_use) = in_use {
            let next = Global::new(env, next);
            return in_use.afterwards(move || run_later(&next));
        }
        jni!(env.CallVoidMethodA(next, class.run, null()));
        // Whatever it threw stays pending for our caller. JDK 8's checker wants to see it looked at.
        env.has_exception();
    }
}

fn run_later(runnable: &Global) {
    let Some(Ids(Some(class))) = CLASS.get() else { return };
    // SAFETY: the object is a `Runnable`.
    threads::with_env(|env| unsafe {
        jni!(env.CallVoidMethodA(runnable.get(), class.run, null()));
        env.unless_thrown(())
    });
}

/// A `Runnable` that calls `function(argument)`, and then runs `next` unless that is null.
pub unsafe fn new(env: Env, function: Function, argument: usize, next: jobject) -> Option<jobject> {
    let class = CLASS.get_or_init(|| Ids(env.in_frame(|| define(env)))).0.as_ref()?;
    // SAFETY: the fields are the class's own, and `next` is a `Runnable` or null.
    unsafe {
        let hook = env.unless_thrown(jni!(env.AllocObject(class.class.get())))?;
        jni!(env.SetLongField(hook, class.function, function as usize as jlong));
        jni!(env.SetLongField(hook, class.argument, argument as jlong));
        jni!(env.SetObjectField(hook, class.next, next));
        Some(hook)
    }
}

/// Calls the function when the JVM exits, after the program's shutdown hooks, which may still use OpenCL.
pub fn at_exit(env: Env, function: Function) {
    // SAFETY: the method is the class's own, and the arguments are those of its signature.
    let registered = env.in_frame(|| unsafe {
        let (hook, class) = (new(env, function, 0, null_mut())?, env.class(c"java/lang/Shutdown")?);
        let add = jni!(env.GetStaticMethodID(class, c"add".as_ptr(), c"(IZLjava/lang/Runnable;)V".as_ptr()));
        env.unless_thrown(())?;
        // Slots run in order. The JDK uses the first three of ten, and other copies of this library may have more.
        (3..10).rev().find_map(|slot| {
            let arguments = [jvalue { i: slot }, jvalue { z: true }, jvalue { l: hook }];
            jni!(env.CallStaticVoidMethodA(class, add, arguments.as_ptr()));
            env.unless_thrown(())
        })
    });
    if registered.is_none() {
        log::warn!("the JVM will not wait for commands that are running when it exits");
    }
}
