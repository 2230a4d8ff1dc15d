//! NIO buffers. JNI may read what the JDK hides from Java; where a JDK lacks a member, the answer is the cautious one.

use super::{Env, Global, Ids, hook};
use ferrocl_driver::regions;
use jni_sys::{jclass, jfieldID, jmethodID, jobject};
use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::sync::OnceLock;

/// Members of `java.nio.Buffer`, which every JDK has.
struct Members {
    capacity: jfieldID,
    limit: jfieldID,
    position: jfieldID,
    mark: jfieldID,
}

/// What leads from a direct buffer to whatever frees its memory.
struct Internals {
    direct: Global,
    direct_bytes: Global,
    attachment: jmethodID,
    attached: jfieldID,
    file: jfieldID,
    cleaner: jfieldID,
}

static MEMBERS: OnceLock<Ids<Members>> = OnceLock::new();

pub fn prepare(env: Env) {
    let class = env.class(c"java/nio/Buffer").expect("every JDK has Buffer");
    // SAFETY: the class is live.
    let field = |name| unsafe { env.field(class, name, c"I") }.expect("a Buffer has these four numbers");
    let (capacity, limit, position, mark) = (field(c"capacity"), field(c"limit"), field(c"position"), field(c"mark"));
    MEMBERS.get_or_init(|| Ids(Members { capacity, limit, position, mark }));
}

fn members() -> &'static Members {
    &MEMBERS.get().expect("the library was loaded by a JVM").0
}

fn internals(env: Env) -> Option<&'static Internals> {
    static INTERNALS: OnceLock<Ids<Option<Internals>>> = OnceLock::new();
    // SAFETY: each class is live.
    let find = || unsafe {
        let (direct, bytes) = (env.class(c"sun/nio/ch/DirectBuffer")?, env.class(c"java/nio/DirectByteBuffer")?);
        // Java 9 to 25, Java 8, and what follows 25, where the cleaner's `thunk` is called `action`.
        let cleaners = [c"Ljdk/internal/ref/Cleaner;", c"Lsun/misc/Cleaner;", c"Lsun/nio/Cleaner;"];
        Some(Internals {
            attachment: env.method(direct, c"attachment", c"()Ljava/lang/Object;")?,
            attached: env.field(bytes, c"att", c"Ljava/lang/Object;")?,
            file: env.field(bytes, c"fd", c"Ljava/io/FileDescriptor;")?,
            cleaner: cleaners.into_iter().find_map(|signature| env.field(bytes, c"cleaner", signature))?,
            direct: Global::forever(env, direct),
            direct_bytes: Global::forever(env, bytes),
        })
    };
    INTERNALS.get_or_init(|| Ids(env.in_frame(find))).0.as_ref()
}

/// The address of the first element; null for a heap buffer.
#[inline]
pub unsafe fn address(env: Env, buffer: jobject) -> *mut c_void {
    // SAFETY: the buffer is live.
    unsafe { jni!(env.GetDirectBufferAddress(buffer)) }
}

/// In elements.
#[inline]
pub unsafe fn capacity(env: Env, buffer: jobject) -> usize {
    // SAFETY: the buffer is live, and the field is `Buffer`'s.
    unsafe { jni!(env.GetIntField(buffer, members().capacity)) as usize }
}

/// Makes any access to the buffer throw.
pub unsafe fn empty(env: Env, buffer: jobject) {
    let Members { capacity, limit, position, mark } = *members();
    for (field, value) in [(mark, -1), (limit, 0), (position, 0), (capacity, 0)] {
        // SAFETY: the buffer is live, and the fields are `Buffer`'s.
        unsafe { jni!(env.SetIntField(buffer, field, value)) };
    }
}

/// Makes a buffer from `NewDirectByteBuffer`, and so each view of it, keep `owner` reachable.
pub unsafe fn attach(env: Env, buffer: jobject, owner: jobject) {
    if let Some(internals) = internals(env) {
        // SAFETY: the buffer is a `DirectByteBuffer`, whose attachment may be any object.
        unsafe { jni!(env.SetObjectField(buffer, internals.attached, owner)) };
    }
}

/// Reads a field, which spares most buffers the call into Java that finds their scope.
#[inline]
unsafe fn may_have_segment(env: Env, buffer: jobject) -> bool {
    static SEGMENT: OnceLock<Ids<Option<jfieldID>>> = OnceLock::new();
    let types = [c"Ljava/lang/foreign/MemorySegment;", c"Ljdk/internal/access/foreign/MemorySegmentProxy;"];
    // SAFETY: the buffer is live, and the field is `Buffer`'s.
    unsafe {
        let find = |class| types.into_iter().find_map(|type_| env.field(class, c"segment", type_));
        let segment = SEGMENT.get_or_init(|| Ids(env.class(c"java/nio/Buffer").and_then(find))).0;
        segment.is_none_or(|field| !jni!(env.GetObjectField(buffer, field)).is_null())
    }
}

/// The lifetime of the memory segment that the buffer is a view of, if it is one.
pub unsafe fn scope(env: Env, buffer: jobject) -> Option<jobject> {
    static SCOPE: OnceLock<Ids<Option<jmethodID>>> = OnceLock::new();
    const SPELLINGS: [(&CStr, &CStr); 2] = [
        (c"session", c"()Ljdk/internal/foreign/MemorySessionImpl;"),
        (c"scope", c"()Ljdk/internal/misc/ScopedMemoryAccess$Scope;"),
    ];
    // SAFETY: the buffer is live, and the method is `Buffer`'s.
    unsafe {
        let find = |class: jclass| SPELLINGS.into_iter().find_map(|(name, type_)| env.method(class, name, type_));
        let method = SCOPE.get_or_init(|| Ids(env.class(c"java/nio/Buffer").and_then(find))).0?;
        may_have_segment(env, buffer).then(|| env.get(buffer, method))?
    }
}

/// Whether the buffer is a view of an arena that is closed.
pub unsafe fn is_closed(env: Env, buffer: jobject) -> bool {
    // SAFETY: the buffer is live, and the method is its scope's.
    unsafe {
        scope(env, buffer).and_then(|scope| env.ask(scope, env.method_of(scope, c"isAlive", c"()Z")?)) == Some(false)
    }
}

/// Has the cleaner of the allocation behind `object` call [`regions::forget`] before it frees the memory, whether the
/// collector runs it or the program does. Returns the allocation, or `None` if the object is no direct buffer, or its
/// memory is an arena's, a file's or some native code's, or has more than `max_bytes`.
pub unsafe fn watch(env: Env, object: jobject, max_bytes: usize) -> Option<Range<usize>> {
    let internals = internals(env)?;
    // SAFETY: each object is live, and is checked to be of the class whose members are then used.
    env.in_frame(|| unsafe {
        let is_a = |object: jobject, class: &Global| !object.is_null() && jni!(env.IsInstanceOf(object, class.get()));
        let mut root = Some(object).filter(|&object| is_a(object, &internals.direct))?;
        while let Some(parent) = env.get(root, internals.attachment) {
            root = Some(parent).filter(|&parent| is_a(parent, &internals.direct))?;
        }
        if !is_a(root, &internals.direct_bytes) || !jni!(env.GetObjectField(root, internals.file)).is_null() {
            return None;
        }
        let bytes = Some(capacity(env, root)).filter(|&bytes| bytes <= max_bytes)?;
        let cleaner = Some(jni!(env.GetObjectField(root, internals.cleaner))).filter(|cleaner| !cleaner.is_null())?;
        let class = jni!(env.GetObjectClass(cleaner));
        let action = [c"thunk", c"action"].into_iter().find_map(|it| env.field(class, it, c"Ljava/lang/Runnable;"))?;
        let start = address(env, root).addr();
        let hook = hook::new(env, regions::forget, start, jni!(env.GetObjectField(cleaner, action)))?;
        jni!(env.SetObjectField(cleaner, action, hook));
        Some(start..start + bytes)
    })
}
