//! Java's strings to and from real UTF-8. JNI's own "UTF" functions spell emoji and NUL their own way.

use super::Env;
use ferrocl_driver::{Error, Result};
use jni_sys::{jobject, jsize};
use smallvec::SmallVec;
use std::ffi::{CString, c_char};

/// Room on the stack for a kernel's name.
const NAME_UNITS: usize = 64;

impl Env {
    /// `None` for null.
    #[inline(always)]
    pub unsafe fn string(self, string: jobject) -> Option<String> {
        if string.is_null() {
            return None;
        }
        let mut units = SmallVec::<[u16; NAME_UNITS]>::new();
        // SAFETY: the string is live, and the whole of it is copied into room of its length.
        unsafe {
            let length = jni!(self.GetStringLength(string));
            units.reserve_exact(length as usize);
            jni!(self.GetStringRegion(string, 0, length, units.as_mut_ptr()));
            units.set_len(length as usize);
        }
        // With room for the NUL that a C string adds.
        let mut text = String::with_capacity(units.len() + 1);
        text.extend(char::decode_utf16(units.iter().copied()).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)));
        Some(text)
    }

    /// `None` for null. C would drop whatever follows a NUL, so only trailing ones pass.
    pub unsafe fn c_string(self, string: jobject) -> Result<Option<CString>> {
        // SAFETY: the string is live or null.
        let Some(mut text) = (unsafe { self.string(string) }) else { return Ok(None) };
        text.truncate(text.trim_end_matches('\0').len());
        CString::new(text).map(Some).map_err(|error| {
            let text = String::from_utf8_lossy(&error.into_vec()).into_owned();
            Error::invalid_value(format!("the text {text:?} has a NUL character in it"))
        })
    }

    pub fn new_string(self, text: &str) -> Result<jobject> {
        let units: Vec<u16> = text.encode_utf16().take(jsize::MAX as usize).collect();
        // SAFETY: the length is that of the units.
        let string = unsafe { jni!(self.NewString(units.as_ptr(), units.len() as jsize)) };
        self.check().map(|()| string)
    }
}

pub fn text_pointer(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(std::ptr::null(), |text| text.as_ptr())
}

/// Kernel sources, as `clCreateProgramWithSource` takes them: whole, and each without its byte order mark.
pub struct Sources {
    _texts: Vec<String>,
    pub pointers: Vec<*mut std::ffi::c_void>,
    pub lengths: Vec<usize>,
}

impl Sources {
    /// Takes a `String[]`.
    pub unsafe fn new(env: Env, strings: jobject) -> Result<Self> {
        // SAFETY: the array's elements are strings or null.
        let texts = unsafe {
            env.map_objects(strings, |string| {
                let text = env.string(string).ok_or_else(|| Error::invalid_value("a source is null"))?;
                // A length of 0 makes the driver look for a NUL.
                Ok(text + "\0")
            })
        }?;
        let sources = || texts.iter().map(|text| text.strip_prefix('\u{FEFF}').unwrap_or(text));
        let pointers = sources().map(|source| source.as_ptr().cast_mut().cast()).collect();
        let lengths = sources().map(|source| source.len() - 1).collect();
        Ok(Self { _texts: texts, pointers, lengths })
    }
}
