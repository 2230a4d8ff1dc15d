//! Java's strings to and from real UTF-8. JNI's own "UTF" functions spell emoji and NUL their own way.

use super::Env;
use ferrocl_driver::{Error, Result};
use jni_sys::{jobject, jsize};
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

/// Room on the stack for a kernel's name.
const NAME_UNITS: usize = 64;

impl Env {
    /// Lends the units of a string; `None` for null.
    #[inline(always)]
    unsafe fn with_units<T>(self, string: jobject, read: impl FnOnce(&[u16]) -> T) -> Option<T> {
        // SAFETY: the string is live, and the whole of it is copied into room of its length.
        (!string.is_null()).then(|| unsafe {
            let length = jni!(self.GetStringLength(string));
            let (mut near, mut far) = (MaybeUninit::<[u16; NAME_UNITS]>::uninit(), Vec::new());
            let room = if length as usize <= NAME_UNITS {
                near.as_mut_ptr().cast()
            } else {
                far.reserve_exact(length as usize);
                far.as_mut_ptr()
            };
            jni!(self.GetStringRegion(string, 0, length, room));
            read(std::slice::from_raw_parts(room, length as usize))
        })
    }

    /// `None` for null.
    pub unsafe fn string(self, string: jobject) -> Option<String> {
        // SAFETY: the string is live or null.
        unsafe { self.with_units(string, String::from_utf16_lossy) }
    }

    /// `None` for null. C would drop whatever follows a NUL, so only trailing ones pass.
    pub unsafe fn c_string(self, string: jobject) -> Result<Option<CString>> {
        let convert = |units: &[u16]| {
            let units = &units[..units.iter().rposition(|&unit| unit != 0).map_or(0, |last| last + 1)];
            // `from_utf16_lossy` would leave no room for the NUL, and growing shows in the creation of a kernel.
            let mut text = String::with_capacity(units.len() + 1);
            for letter in char::decode_utf16(units.iter().copied()) {
                text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
            }
            if units.contains(&0) {
                return Err(Error::invalid_value(format!("the text {text:?} has a NUL character in it")));
            }
            text.push('\0');
            // SAFETY: only a unit of 0 makes a NUL, so the one at the end is alone.
            Ok(unsafe { CString::from_vec_with_nul_unchecked(text.into_bytes()) })
        };
        // SAFETY: the string is live or null.
        unsafe { self.with_units(string, convert) }.transpose()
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
