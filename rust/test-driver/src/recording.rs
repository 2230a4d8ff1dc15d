//! A call as a line of text: `name parameter=value[:bytes] ...`, with what the driver would read in hexadecimal.

use crate::function::{Call, Pointee};
use std::ffi::CStr;
use std::fmt::Write;

/// Enough for the arrays that tests look at, and little harm where a count is made up.
const MOST_BYTES: usize = 128;

/// # Safety
/// The arguments keep to the function's contract or are made up.
pub unsafe fn describe(call: Call) -> String {
    let mut line = call.function.name.to_owned();
    for (position, (name, pointee)) in call.function.params.iter().enumerate() {
        let _ = write!(line, " {name}={}", call.words[position]);
        // SAFETY: as the caller promises.
        if let Some(bytes) = call.pointer(position).and_then(|start| unsafe { read(call, start, *pointee) }) {
            line.push(':');
            for byte in bytes {
                let _ = write!(line, "{byte:02x}");
            }
        }
    }
    line
}

unsafe fn read<'a>(call: Call<'a>, start: *const u8, pointee: Pointee) -> Option<&'a [u8]> {
    // SAFETY: the table says that the driver reads at least these bytes.
    let bytes = |offset: usize, count: usize| unsafe { std::slice::from_raw_parts(start.add(offset), count) };
    let length = match pointee {
        Pointee::None => return None,
        // SAFETY: the table says that this is a C string.
        Pointee::Text => return Some(unsafe { CStr::from_ptr(start.cast()) }.to_bytes()),
        Pointee::Fixed(length) => length,
        Pointee::Counted { count, element } => (call.words[count] as usize).saturating_mul(element),
        // Names and values alternate, and only a name ends the list.
        Pointee::UpToZero { element } => (0..MOST_BYTES)
            .step_by(2 * element)
            .find(|&offset| bytes(offset, element).iter().all(|&byte| byte == 0))
            .unwrap_or(MOST_BYTES),
    };
    Some(bytes(0, length.min(MOST_BYTES)))
}
