//! The natives that take kernel source, or the name of a function.

use super::adopt;
use super::nio::Class;
use super::pointer::Pointer;
use crate::byte_buffers;
use crate::jvm::export::ToC;
use crate::jvm::strings::text_pointer;
use ferrocl_driver::{Error, call};
use jni_sys::{jboolean, jint, jlong, jobject};
use opencl_sys::cl_uint;
use std::ptr::{null, null_mut};

/// What the driver gets of a source whose length a program gave, with a NUL after it.
///
/// Programs give `String.length()`, which is too few bytes for any text but ASCII, so it counts as UTF-16 units.
fn source(mut text: String, length: usize) -> String {
    if length != 0 && length < text.len() {
        let mut units = 0;
        let mut characters = text.char_indices();
        if let Some((end, _)) = characters.find(|(_, character)| {
            units += character.len_utf16();
            units > length
        }) {
            text.truncate(end);
        }
    }
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    text + "\0"
}

natives! {
    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clCreateProgramWithSource0(
        env, context: jlong, count: jint, strings: jobject, lengths: jobject, lengths_offset: jint,
        errcode: jobject, errcode_offset: jint, function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        adopt(function)?;
        let count: cl_uint = count.to_c();
        let given = Pointer::new(env, "lengths", lengths, lengths_offset, true, Some(Class::Long))
            .read::<usize>(count as usize)?;
        let errcode = Pointer::new(env, "errcode_ret", errcode, errcode_offset, true, Some(Class::Int)).status()?;
        let texts = env.map_objects(strings, |string| Ok(env.string(string)))?;
        if !strings.is_null() && texts.len() < count as usize {
            return Err(Error::invalid_value(format!("strings needs {count} elements, and has {}", texts.len())));
        }
        let given = |index| if given.pointer.is_null() { 0 } else { given.pointer.add(index).read_unaligned() };
        let texts = texts.into_iter().take(count as usize).enumerate();
        let sources: Vec<_> = texts.map(|(index, text)| text.map(|text| source(text, given(index)))).collect();
        let (pointers, lengths): (Vec<_>, Vec<_>) = (sources.iter())
            .map(|source| source.as_ref().map_or((null_mut(), 0), |it| (it.as_ptr().cast_mut().cast(), it.len() - 1)))
            .unzip();
        let (pointers, lengths) =
            if sources.is_empty() { (null(), null()) } else { (pointers.as_ptr(), lengths.as_ptr()) };
        Ok(call::clCreateProgramWithSource(context.to_c(), count, pointers, lengths, errcode.pointer())? as jlong)
    }

    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clGetExtensionFunctionAddressStatic(
        env, name: jobject, function: jlong
    ) -> jlong, "clGetExtensionFunctionAddress" {
        adopt(function)?;
        env.c_string(name)?.map_or(Ok(0), |name| Ok(call::clGetExtensionFunctionAddress(name.as_ptr())? as jlong))
    }

    [CLImpl12 CLImpl20] dispatch_1clGetExtensionFunctionAddressForPlatform1(
        env, platform: jlong, name: jobject, offset: jint, is_direct: jboolean, function: jlong
    ) -> jobject, "clGetExtensionFunctionAddressForPlatform" {
        adopt(function)?;
        let name = Pointer::new(env, "func_name", name, offset, is_direct, Some(Class::Byte)).text()?;
        let address = call::clGetExtensionFunctionAddressForPlatform(platform.to_c(), text_pointer(&name))?;
        byte_buffers::over(env, address, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::source;

    #[test]
    fn a_length_counts_as_java_counts() {
        let cut = |length| source("\u{FEFF}é😀x".to_owned(), length);
        assert_eq!([0, 2, 3, 4, 5, 99].map(cut), ["é😀x\0", "é\0", "é\0", "é😀\0", "é😀x\0", "é😀x\0"]);
    }
}
