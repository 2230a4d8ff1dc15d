//! The `ByteBuffer`s that the natives of both stock libraries hand to Java: mappings, and what callbacks get.

use crate::jvm::{Env, buffer};
use ferrocl_driver::extent::{Extent, xyz};
use ferrocl_driver::{Error, Result};
use jni_sys::{jint, jlong, jobject, jvalue};
use opencl_sys::{CL_INVALID_VALUE, cl_mem};
use std::ffi::c_void;
use std::ptr::null_mut;

/// Refuses a length that Java would cut to 32 bits.
pub fn require_fit(length: usize) -> Result<()> {
    jint::try_from(length).map(drop).map_err(|_| {
        Error::refusal(CL_INVALID_VALUE, format!("a ByteBuffer holds up to {} bytes, not {length}", jint::MAX))
    })
}

/// A buffer over `length` bytes that something else owns. Null for the address null.
pub unsafe fn over(env: Env, address: *mut c_void, length: usize) -> Result<jobject> {
    require_fit(length)?;
    if address.is_null() {
        return Ok(null_mut());
    }
    // SAFETY: the caller vouches for the memory, and the length fits.
    let bytes = unsafe { jni!(env.NewDirectByteBuffer(address, length as jlong)) };
    env.check().map(|()| bytes)
}

/// A direct buffer that owns a copy, so that a listener may keep it. Null for no bytes.
pub fn copy_of(env: Env, bytes: &[u8]) -> Result<jobject> {
    require_fit(bytes.len())?;
    if bytes.is_empty() {
        return Ok(null_mut());
    }
    // SAFETY: the argument is that of the signature, and the new buffer has room for the bytes.
    unsafe {
        let class = env.class(c"java/nio/ByteBuffer").expect("every JDK has ByteBuffer");
        let allocate =
            jni!(env.GetStaticMethodID(class, c"allocateDirect".as_ptr(), c"(I)Ljava/nio/ByteBuffer;".as_ptr()));
        env.check()?;
        let copy = jni!(env.CallStaticObjectMethodA(class, allocate, &jvalue { i: bytes.len() as jint }));
        env.check()?;
        buffer::address(env, copy).copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len());
        Ok(copy)
    }
}

/// A buffer over the region of the image that `map` maps, up to its last pixel. `map` takes where to put the row pitch
/// and the slice pitch, which go on to `pitches` unless those are null.
pub unsafe fn over_image(
    env: Env,
    image: cl_mem,
    region: *const usize,
    pitches: [*mut usize; 2],
    map: impl Fn(*mut usize, *mut usize) -> Result<*mut c_void>,
) -> Result<jobject> {
    // SAFETY: the caller's own arguments, and the mapping has its extent.
    unsafe {
        map_image(image, xyz(region), pitches, map)?.map_or(Ok(null_mut()), |(at, pixels)| over(env, at, pixels.end))
    }
}

/// The address and the layout behind [`over_image`], unless the driver fails.
pub unsafe fn map_image(
    image: cl_mem,
    region: [usize; 3],
    pitches: [*mut usize; 2],
    map: impl Fn(*mut usize, *mut usize) -> Result<*mut c_void>,
) -> Result<Option<(*mut c_void, Extent)>> {
    // SAFETY: the image is live, and each pitch is null or has room.
    unsafe {
        // An image that cannot be measured is left for the driver to refuse.
        if let Ok(tight) = Extent::pixels(image, region, 0, 0) {
            require_fit(tight.end)?;
        }
        let (mut row_pitch, mut slice_pitch) = (0, 0);
        let address = map(&mut row_pitch, &mut slice_pitch)?;
        if address.is_null() {
            return Ok(None);
        }
        for (place, pitch) in pitches.into_iter().zip([row_pitch, slice_pitch]).filter(|(place, _)| !place.is_null()) {
            place.write_unaligned(pitch);
        }
        Ok(Some((address, Extent::pixels(image, region, row_pitch, slice_pitch)?)))
    }
}
