//! What a bare `Object` is, when JOCL passes one for a pointer.
//!
//! The JVM serves a field of a primitive type without leaving native mode. So the address, the capacity and whether a
//! buffer is read-only together cost about what one `GetDirectBufferAddress` does.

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
}

/// How to tell a read-only buffer without knowing its class.
enum ReadOnly {
    /// Each class declares its own `isReadOnly`, but HotSpot gives them all one ID.
    Field(jfieldID),
    /// For other JVMs, and for Java 8, whose direct buffers leave the field false.
    Method(jmethodID),
}

struct Members {
    classes: [ClassMembers; CLASSES.len()],
    address: jfieldID,
    read_only: ReadOnly,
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
        let global = |name| env.class(name).map(|class| Global::forever(env, class));
        let of_class = |(_, buffer, array)| Some(ClassMembers { buffer: global(buffer)?, array: global(array)? });
        let classes: Vec<_> = CLASSES.into_iter().map(of_class).collect::<Option<_>>()?;
        let base = env.class(c"java/nio/Buffer")?;
        let mut fields = classes.iter().map(|class| env.field(class.buffer.get(), c"isReadOnly", c"Z"));
        let first = fields.next()?.filter(|_| jni!(env.GetVersion()) >= JNI_VERSION_10);
        let read_only = match first {
            Some(field) if fields.all(|other| other == first) => ReadOnly::Field(field),
            _ => ReadOnly::Method(env.method(base, c"isReadOnly", c"()Z")?),
        };
        Some(Members {
            classes: classes.try_into().ok()?,
            address: env.field(base, c"address", c"J")?,
            read_only,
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
}

/// Takes a direct buffer.
#[inline]
pub unsafe fn is_read_only(env: Env, buffer: jobject) -> bool {
    // SAFETY: the method is `Buffer`'s, and the ID is that of the field in every class of buffer.
    unsafe {
        match members(env).read_only {
            ReadOnly::Field(field) => jni!(env.GetBooleanField(buffer, field)),
            ReadOnly::Method(method) => env.ask(buffer, method) == Some(true),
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
