//! Kernel sources, as `clCreateProgramWithSource` takes them.

use super::Env;
use super::strings::push_terminated;
use ferrocl_driver::Result;
use jni_sys::jobject;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

const BYTE_ORDER_MARK: u16 = 0xFEFF;

/// Each is UTF-8 without a byte order mark. It ends with a NUL, which a length of 0 makes the driver look for.
pub struct Sources {
    _bytes: Vec<u8>,
    starts: Vec<*mut c_void>,
    lengths: Vec<usize>,
}

impl Sources {
    /// Takes a `String[]` or null, and for each index the length that the program gave, or 0. A null string stays null.
    pub unsafe fn new(env: Env, strings: jobject, given: impl Fn(usize) -> usize) -> Result<Self> {
        let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
        // SAFETY: the array's elements are strings or null.
        let offsets = unsafe {
            env.map_objects(strings, |string| {
                let start = bytes.len();
                let text =
                    env.with_units(string, |units| push_terminated(&mut bytes, meant(units, given(lengths.len()))));
                lengths.push(text.map_or(0, |()| bytes.len() - 1 - start));
                Ok(text.map(|()| start))
            })
        }?;
        let at = |offset| bytes.as_ptr().cast_mut().wrapping_add(offset).cast();
        let starts = offsets.into_iter().map(|offset| offset.map_or(null_mut(), at)).collect();
        Ok(Self { _bytes: bytes, starts, lengths })
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn has_null(&self) -> bool {
        self.starts.contains(&null_mut())
    }

    pub fn starts(&self) -> *const *mut c_void {
        if self.starts.is_empty() { null() } else { self.starts.as_ptr() }
    }

    pub fn lengths(&self) -> *const usize {
        if self.lengths.is_empty() { null() } else { self.lengths.as_ptr() }
    }
}

/// Programs give `String.length()`, which is too few bytes for any text but ASCII, so a length counts units.
fn meant(units: &[u16], length: usize) -> &[u16] {
    let units = match units.get(..length) {
        None | Some([]) => units,
        Some([whole @ .., 0xD800..0xDC00]) => whole,
        Some(part) => part,
    };
    units.strip_prefix(&[BYTE_ORDER_MARK]).unwrap_or(units)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_counts_as_java_counts() {
        let units = Vec::from_iter("\u{FEFF}é😀x".encode_utf16());
        let cut = |length| {
            let mut bytes = Vec::new();
            push_terminated(&mut bytes, meant(&units, length));
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!([0, 2, 3, 4, 5, 99].map(cut), ["é😀x\0", "é\0", "é\0", "é😀\0", "é😀x\0", "é😀x\0"]);
    }
}
