//! What a bare `Object` is, when JOCL passes one for a pointer.
//!
//! The JVM serves a field of a primitive type without leaving native mode. So the address, the capacity and whether a
//! buffer is read-only together cost about what one `GetDirectBufferAddress` does.

use crate::jvm::classes::Classes;
use crate::jvm::{Env, Ids, array_bytes, buffer};
use jni_sys::{JNI_VERSION_10, jfieldID, jmethodID, jobject};
use std::sync::OnceLock;

/// An element type that a Java method's signature fixes, as its size.
#[derive(Clone, Copy)]
pub enum Class {
    Byte = 1,
    Int = 4,
    Long = 8,
}

static BUFFERS: Classes<7> = Classes::new([
    c"java/nio/ByteBuffer",
    c"java/nio/FloatBuffer",
    c"java/nio/IntBuffer",
    c"java/nio/LongBuffer",
    c"java/nio/DoubleBuffer",
    c"java/nio/ShortBuffer",
    c"java/nio/CharBuffer",
]);
const ELEMENT_SIZES: [usize; 7] = [1, 4, 4, 8, 8, 2, 2];

/// How to tell a read-only buffer without knowing its class.
enum ReadOnly {
    /// Each class declares its own `isReadOnly`, but HotSpot gives them all one ID.
    Field(jfieldID),
    /// For other JVMs, and for Java 8, whose direct buffers leave the field false.
    Method(jmethodID),
}

struct Members {
    address: jfieldID,
    read_only: ReadOnly,
    has_arenas: bool,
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
        let base = env.class(c"java/nio/Buffer")?;
        let mut fields = BUFFERS.get(env).iter().map(|class| env.field(class.get(), c"isReadOnly", c"Z"));
        let first = fields.next()?.filter(|_| jni!(env.GetVersion()) >= JNI_VERSION_10);
        let read_only = match first {
            Some(field) if fields.all(|other| other == first) => ReadOnly::Field(field),
            _ => ReadOnly::Method(env.method(base, c"isReadOnly", c"()Z")?),
        };
        Some(Members {
            address: env.field(base, c"address", c"J")?,
            read_only,
            has_arenas: env.field(base, c"segment", c"Ljava/lang/foreign/MemorySegment;").is_some(),
        })
    }
}

/// Takes a direct buffer or a primitive array.
pub unsafe fn element_size(env: Env, object: jobject, is_direct: bool) -> usize {
    // SAFETY: the object is live.
    unsafe {
        if is_direct { ELEMENT_SIZES[BUFFERS.index_of(env, object)] } else { array_bytes::element_size(env, object) }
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

/// As [`buffer::is_closed`], but with no call into the JVM before Java 19, where arenas were not part of it.
#[inline]
pub unsafe fn is_closed(env: Env, buffer: jobject) -> bool {
    // SAFETY: the buffer is live.
    members(env).has_arenas && unsafe { buffer::is_closed(env, buffer) }
}
