//! Small Java arrays, copied for the length of a call.

use super::Env;
use ferrocl_driver::{Error, Result};
use jni_sys::{jbyte, jint, jlong, jobject, jsize};
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// A primitive type, with the JNI functions for its arrays. Ranges lie inside the array.
pub trait Element: Copy + Default {
    unsafe fn new_array(env: Env, length: jsize) -> jobject;
    unsafe fn get(env: Env, array: jobject, into: &mut [Self]);
    unsafe fn set(env: Env, array: jobject, from: &[Self]);
}

macro_rules! element {
    ($type:ty as $java:ty: $new:ident, $get:ident, $set:ident) => {
        impl Element for $type {
            unsafe fn new_array(env: Env, length: jsize) -> jobject {
                // SAFETY: any length may be asked for.
                unsafe { jni!(env.$new(length)) }
            }

            unsafe fn get(env: Env, array: jobject, into: &mut [Self]) {
                // SAFETY: the array has that many elements, of the same size.
                unsafe { jni!(env.$get(array, 0, into.len() as jsize, into.as_mut_ptr().cast::<$java>())) }
            }

            unsafe fn set(env: Env, array: jobject, from: &[Self]) {
                // SAFETY: the array has that many elements, of the same size.
                unsafe { jni!(env.$set(array, 0, from.len() as jsize, from.as_ptr().cast::<$java>())) }
            }
        }
    };
}

element!(u8 as jbyte: NewByteArray, GetByteArrayRegion, SetByteArrayRegion);
element!(jbyte as jbyte: NewByteArray, GetByteArrayRegion, SetByteArrayRegion);
element!(jint as jint: NewIntArray, GetIntArrayRegion, SetIntArrayRegion);
element!(jlong as jlong: NewLongArray, GetLongArrayRegion, SetLongArrayRegion);
element!(u64 as jlong: NewLongArray, GetLongArrayRegion, SetLongArrayRegion);

impl Env {
    /// 0 for null.
    #[inline]
    pub unsafe fn length(self, array: jobject) -> usize {
        // SAFETY: the array is live.
        if array.is_null() { 0 } else { unsafe { jni!(self.GetArrayLength(array)) as usize } }
    }

    /// The elements; none for null.
    #[inline]
    pub unsafe fn elements<T: Element>(self, array: jobject) -> Vec<T> {
        // SAFETY: the array is live or null, and the copy has its length.
        unsafe {
            let mut elements = vec![T::default(); self.length(array)];
            if !elements.is_empty() {
                T::get(self, array, &mut elements);
            }
            elements
        }
    }

    pub fn new_array<T: Element>(self, elements: &[T]) -> Result<jobject> {
        let length = jsize::try_from(elements.len())
            .map_err(|_| Error::invalid_value(format!("{} elements do not fit a Java array", elements.len())))?;
        // SAFETY: the array is filled only if it was made, with that length.
        unsafe {
            let array = T::new_array(self, length);
            self.check()?;
            T::set(self, array, elements);
            Ok(array)
        }
    }

    /// Converts each element of an array of objects; none for null. A conversion leaves no local reference.
    pub unsafe fn map_objects<T>(
        self,
        array: jobject,
        mut convert: impl FnMut(jobject) -> Result<T>,
    ) -> Result<Vec<T>> {
        // SAFETY: the array is live or null, and each index lies inside it.
        unsafe {
            let element = |index| {
                let object = jni!(self.GetObjectArrayElement(array, index));
                let converted = convert(object);
                jni!(self.DeleteLocalRef(object));
                converted
            };
            (0..self.length(array) as jsize).map(element).collect()
        }
    }
}

/// An array, or null, that the driver reads or writes through a pointer.
pub struct Copied<T> {
    array: jobject,
    elements: Vec<T>,
}

impl<T: Element> Copied<T> {
    /// Refuses an array with fewer than `count` elements.
    pub unsafe fn new(env: Env, array: jobject, count: usize) -> Result<Self> {
        // SAFETY: the array is live or null.
        let elements = unsafe { env.elements(array) };
        if !array.is_null() && elements.len() < count {
            return Err(Error::invalid_value(format!("the call needs {count} elements, and got {}", elements.len())));
        }
        Ok(Self { array, elements })
    }

    pub fn as_ptr(&self) -> *const T {
        if self.array.is_null() { null() } else { self.elements.as_ptr() }
    }

    pub fn as_mut_ptr(&mut self) -> *mut T {
        if self.array.is_null() { null_mut() } else { self.elements.as_mut_ptr() }
    }

    pub unsafe fn write_back(&self, env: Env) {
        if !self.array.is_null() {
            // SAFETY: the array is still live, and the elements are as many as it has.
            unsafe { T::set(env, self.array, &self.elements) };
        }
    }
}

/// A `long[]` of handles. OpenCL wants an empty list as null.
pub struct Handles(Vec<u64>);

impl Handles {
    #[inline]
    pub unsafe fn new(env: Env, array: jobject) -> Self {
        // SAFETY: the array is live or null.
        Self(if array.is_null() { Vec::new() } else { unsafe { env.elements(array) } })
    }

    /// A property list, with the zero that ends it. There is room for a value even if the last name lacks one.
    pub unsafe fn terminated(env: Env, array: jobject) -> Self {
        // SAFETY: the array is live or null.
        let mut properties = unsafe { Self::new(env, array) };
        if !array.is_null() {
            properties.0.extend([0, 0]);
        }
        properties
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    pub fn as_ptr(&self) -> *const *mut c_void {
        if self.0.is_empty() { null() } else { self.0.as_ptr().cast() }
    }
}
