//! What a bare `Object` is, when JOCL passes one for a pointer.
//!
//! JogAmp's native pays for one `GetDirectBufferAddress` per pointer. Reading three fields costs less than that, so the
//! checks come free.

use crate::jvm::{Env, Global, Ids, buffer};
use jni_sys::{JNI_VERSION_10, jfieldID, jmethodID, jobject};
use std::ffi::CStr;
use std::sync::OnceLock;

/// The element type of a buffer or an array, the most usual first.
#[derive(Clone, Copy)]
pub enum Class {
    Byte,
    Float,
    Int,
    Long,
    Double,
    Short,
    Char,
}

const CLASSES: [(Class, &CStr, &CStr); 7] = [
    (Class::Byte, c"java/nio/ByteBuffer", c"[B"),
    (Class::Float, c"java/nio/FloatBuffer", c"[F"),
    (Class::Int, c"java/nio/IntBuffer", c"[I"),
    (Class::Long, c"java/nio/LongBuffer", c"[J"),
    (Class::Double, c"java/nio/DoubleBuffer", c"[D"),
    (Class::Short, c"java/nio/ShortBuffer", c"[S"),
    (Class::Char, c"java/nio/CharBuffer", c"[C"),
];

struct ClassMembers {
    buffer: Global,
    array: Global,
    is_read_only: jfieldID,
}

struct Members {
    classes: [ClassMembers; CLASSES.len()],
    address: jfieldID,
    /// On a JDK whose direct buffers do not keep `isReadOnly` in its field.
    ask_read_only: Option<jmethodID>,
    /// On a JDK that has arenas.
    segment: Option<jfieldID>,
}

#[inline]
fn members(env: Env) -> &'static Members {
    static MEMBERS: OnceLock<Ids<Members>> = OnceLock::new();
    &MEMBERS.get_or_init(|| Ids(env.in_frame(|| find(env)).expect("every JDK has these members"))).0
}

#[cold]
fn find(env: Env) -> Option<Members> {
    // SAFETY: each class is live.
    unsafe {
        let of_class = |(_, buffer, array): (Class, &CStr, &CStr)| {
            let (buffer, array) = (env.class(buffer)?, env.class(array)?);
            let is_read_only = env.field(buffer, c"isReadOnly", c"Z")?;
            Some(ClassMembers {
                buffer: Global::forever(env, buffer),
                array: Global::forever(env, array),
                is_read_only,
            })
        };
        let classes: Option<Vec<_>> = CLASSES.into_iter().map(of_class).collect();
        let base = env.class(c"java/nio/Buffer")?;
        let is_old = jni!(env.GetVersion()) < JNI_VERSION_10;
        Some(Members {
            classes: classes?.try_into().ok()?,
            address: env.field(base, c"address", c"J")?,
            ask_read_only: is_old.then(|| env.method(base, c"isReadOnly", c"()Z")).flatten(),
            segment: env.field(base, c"segment", c"Ljava/lang/foreign/MemorySegment;"),
        })
    }
}

impl Class {
    /// Takes a direct buffer or a primitive array.
    pub unsafe fn of(env: Env, object: jobject, is_direct: bool) -> Self {
        let mut candidates = CLASSES.iter().zip(&members(env).classes);
        let found = candidates.find(|(_, members)| {
            let class = if is_direct { &members.buffer } else { &members.array };
            // SAFETY: the object and the class are live.
            unsafe { jni!(env.IsInstanceOf(object, class.get())) }
        });
        found.expect("JOCL passes a buffer or its array").0.0
    }

    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Short | Self::Char => 2,
            Self::Float | Self::Int => 4,
            Self::Long | Self::Double => 8,
        }
    }

    /// Takes a buffer of this class.
    #[inline]
    pub unsafe fn is_read_only(self, env: Env, buffer: jobject) -> bool {
        let members = members(env);
        // SAFETY: the method is `Buffer`'s, and the field is this class's.
        unsafe {
            match members.ask_read_only {
                Some(method) => env.ask(buffer, method) == Some(true),
                None => jni!(env.GetBooleanField(buffer, members.classes[self as usize].is_read_only)),
            }
        }
    }
}

/// Takes a direct buffer: on a heap buffer the field holds no address.
#[inline]
pub unsafe fn address(env: Env, buffer: jobject) -> usize {
    // SAFETY: the field is `Buffer`'s.
    unsafe { jni!(env.GetLongField(buffer, members(env).address)) as usize }
}

/// As [`buffer::is_closed`], but with no call into Java for a buffer that is no arena's.
#[inline]
pub unsafe fn is_closed(env: Env, buffer: jobject) -> bool {
    // SAFETY: the field is `Buffer`'s.
    members(env).segment.is_some_and(|field| unsafe {
        !jni!(env.GetObjectField(buffer, field)).is_null() && buffer::is_closed(env, buffer)
    })
}
