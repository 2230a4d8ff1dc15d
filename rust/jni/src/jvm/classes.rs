//! Tells apart the classes of a short list.

use super::{Env, Global};
use jni_sys::jobject;
use std::ffi::CStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Classes of the JDK's.
pub struct Classes<const N: usize> {
    names: [&'static CStr; N],
    classes: OnceLock<[Global; N]>,
    /// The last answer. Each test is a call into the JVM, and programs mostly keep to one type.
    last: AtomicUsize,
}

impl<const N: usize> Classes<N> {
    pub const fn new(names: [&'static CStr; N]) -> Self {
        Self { names, classes: OnceLock::new(), last: AtomicUsize::new(0) }
    }

    pub fn get(&self, env: Env) -> &[Global; N] {
        // SAFETY: the class is live.
        let find = |name| unsafe { Global::forever(env, env.class(name).expect("every JDK has these classes")) };
        self.classes.get_or_init(|| env.in_frame(|| self.names.map(find)))
    }

    /// The index of the class that the object is an instance of.
    pub unsafe fn index_of(&self, env: Env, object: jobject) -> usize {
        let (classes, last) = (self.get(env), self.last.load(Ordering::Relaxed));
        // SAFETY: the object and the classes are live.
        let is_it = |&index: &usize| unsafe { jni!(env.IsInstanceOf(object, classes[index].get())) };
        let index = (last..N).chain(0..last).find(is_it).expect("the object is of one of the classes");
        if index != last {
            self.last.store(index, Ordering::Relaxed);
        }
        index
    }
}
