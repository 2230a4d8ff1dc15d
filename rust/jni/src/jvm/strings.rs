//! Java's strings to and from real UTF-8. JNI's own "UTF" functions spell emoji and NUL their own way.

use super::Env;
use ferrocl_driver::{Error, Result};
use jni_sys::{jobject, jsize};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ops::Deref;

/// Room on the stack for a kernel's name.
const NAME_UNITS: usize = 64;

impl Env {
    /// Lends the units of a string; `None` for null.
    #[inline(always)]
    pub unsafe fn with_units<T>(self, string: jobject, read: impl FnOnce(&[u16]) -> T) -> Option<T> {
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
    pub unsafe fn c_string(self, string: jobject) -> Result<Option<Text>> {
        let convert = |units: &[u16]| {
            let units = &units[..units.iter().rposition(|&unit| unit != 0).map_or(0, |last| last + 1)];
            if units.contains(&0) {
                let text = String::from_utf16_lossy(units);
                return Err(Error::invalid_value(format!("the text {text:?} has a NUL character in it")));
            }
            let mut bytes = Vec::new();
            push_terminated(&mut bytes, units);
            Ok(Text(bytes))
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

/// Appends the units as UTF-8, and a NUL.
#[inline]
pub fn push_terminated(bytes: &mut Vec<u8>, units: &[u16]) {
    let start = bytes.len();
    bytes.resize(start + 3 * units.len() + 1, 0);
    let end = start + encoding_rs::mem::convert_utf16_to_utf8(units, &mut bytes[start..]);
    bytes[end] = 0;
    bytes.truncate(end + 1);
}

/// As a `CString`, but with its spare room, since giving that back shows in the creation of a kernel.
pub struct Text(Vec<u8>);

impl Default for Text {
    fn default() -> Self {
        Self(vec![0])
    }
}

impl Deref for Text {
    type Target = CStr;

    fn deref(&self) -> &CStr {
        // SAFETY: only a unit of 0 makes a NUL, and a text is made without one, so the NUL at its end is alone.
        unsafe { CStr::from_bytes_with_nul_unchecked(&self.0) }
    }
}

pub fn text_pointer(text: &Option<impl Deref<Target = CStr>>) -> *const c_char {
    text.as_deref().map_or(std::ptr::null(), CStr::as_ptr)
}
