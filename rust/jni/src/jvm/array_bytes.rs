//! Any primitive array as bytes.
//!
//! The region functions hold up the collector for no longer than a copy, and touch only their range. A critical section
//! may copy the whole array out and back, over what other threads have written meanwhile.

use super::Env;
use super::classes::Classes;
use ferrocl_driver::Direction::{self, ToDevice, ToHost};
use jni_sys::{jobject, jsize};
use std::ops::Range;

struct Primitive {
    size: usize,
    /// Copies that many elements, from that index on.
    copy: unsafe fn(Env, jobject, Direction, jsize, jsize, *mut u8),
}

macro_rules! primitives {
    ($($class:literal $size:literal $get:ident $set:ident,)*) => {
        static CLASSES: Classes<7> = Classes::new([$($class),*]);
        static PRIMITIVES: [Primitive; 7] = [$(Primitive {
            size: $size,
            // SAFETY: the array is of this type and has those elements, and `native` has as many bytes.
            copy: |env, array, direction, start, count, native| unsafe {
                match direction {
                    ToDevice => jni!(env.$get(array, start, count, native.cast())),
                    ToHost => jni!(env.$set(array, start, count, native.cast())),
                }
            },
        }),*];
    };
}

primitives![
    c"[F" 4 GetFloatArrayRegion SetFloatArrayRegion,
    c"[B" 1 GetByteArrayRegion SetByteArrayRegion,
    c"[I" 4 GetIntArrayRegion SetIntArrayRegion,
    c"[D" 8 GetDoubleArrayRegion SetDoubleArrayRegion,
    c"[J" 8 GetLongArrayRegion SetLongArrayRegion,
    c"[S" 2 GetShortArrayRegion SetShortArrayRegion,
    c"[C" 2 GetCharArrayRegion SetCharArrayRegion,
];

unsafe fn type_of(env: Env, array: jobject) -> &'static Primitive {
    // SAFETY: the array is live.
    &PRIMITIVES[unsafe { CLASSES.index_of(env, array) }]
}

pub unsafe fn element_size(env: Env, array: jobject) -> usize {
    // SAFETY: the array is live.
    unsafe { type_of(env, array) }.size
}

/// Copies the array's bytes in `range` to `native` for the device, or from there for the host. Both have that many.
pub unsafe fn copy(env: Env, array: jobject, direction: Direction, range: Range<usize>, native: *mut u8) {
    // SAFETY: each part lies in the range, and so do the elements that hold it.
    unsafe {
        let Primitive { size, copy } = *type_of(env, array);
        let whole_start = range.start.next_multiple_of(size).min(range.end);
        let whole = whole_start..whole_start.max(range.end / size * size);
        let native_at = |offset: usize| native.add(offset - range.start);
        if !whole.is_empty() {
            copy(
                env,
                array,
                direction,
                (whole.start / size) as jsize,
                (whole.len() / size) as jsize,
                native_at(whole.start),
            );
        }
        for part in [range.start..whole.start, whole.end..range.end].into_iter().filter(|part| !part.is_empty()) {
            let (index, mut element) = ((part.start / size) as jsize, 0_u64);
            let element = (&raw mut element).cast::<u8>();
            copy(env, array, ToDevice, index, 1, element);
            if direction == ToDevice {
                native_at(part.start).copy_from(element.add(part.start % size), part.len());
            } else {
                native_at(part.start).copy_to(element.add(part.start % size), part.len());
                copy(env, array, ToHost, index, 1, element);
            }
        }
    }
}
