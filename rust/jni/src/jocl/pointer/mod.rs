//! A pointer as JOCL passes it: a direct buffer or an array, and an offset in bytes. The driver gets it only once the
//! memory is known to hold what the call will touch.
//!
//! A buffer counts up to its capacity, not its limit, as JogAmp's native ignores the limit too.

mod host_memory;

pub use host_memory::host;

use super::nio::{self, Class};
use crate::jvm::host::JavaHost;
use crate::jvm::{Env, buffer};
use ferrocl_driver::{Array, Direction, Error, Result};
use jni_sys::{jint, jobject};
use opencl_sys::{CL_SUCCESS, cl_int};
use std::cell::Cell;
use std::ffi::{CString, c_void};
use std::ops::Range;
use std::ptr::null_mut;

/// Stays in place of a status that the JVM did not read. A real one of this value only costs a look for the exception.
const UNREAD: cl_int = cl_int::MIN;

/// A function that is not inlined gets a [`Pointer::copy`], so that the original stays in registers.
pub struct Pointer {
    env: Env,
    name: &'static str,
    object: jobject,
    offset: usize,
    is_direct: bool,
    /// Known if the Java method takes only one kind of buffer.
    class: Option<Class>,
}

impl Pointer {
    /// Takes null, or as `is_direct` says a direct buffer or a primitive array.
    #[inline(always)]
    pub unsafe fn new(
        env: Env,
        name: &'static str,
        object: jobject,
        offset: jint,
        is_direct: bool,
        class: Option<Class>,
    ) -> Self {
        // A negative offset becomes one that no memory has.
        Self { env, name, object, offset: offset as usize, is_direct, class }
    }

    /// Takes null or any buffer, for the places where JogAmp's Java lets a heap buffer through.
    pub unsafe fn of_buffer(env: Env, name: &'static str, buffer: jobject, offset: jint, class: Class) -> Result<Self> {
        // SAFETY: the buffer is live or null, and is used only if it is direct.
        unsafe {
            let pointer = Self::new(env, name, buffer, offset, true, Some(class));
            if buffer.is_null() || !buffer::address(env, buffer).is_null() {
                Ok(pointer)
            } else {
                Err(pointer.not_direct())
            }
        }
    }

    /// Field by field: copying what was just stored in wider pieces stalls the processor.
    #[inline(always)]
    fn copy(&self) -> Self {
        let Self { env, name, object, offset, is_direct, class } = *self;
        Self { env, name, object, offset, is_direct, class }
    }

    /// `count` elements that the driver reads during the call.
    #[inline(always)]
    pub fn read<T>(&self, count: usize) -> Result<Lent<T>> {
        self.lend(count.saturating_mul(size_of::<T>()), Direction::ToDevice)
    }

    /// `count` elements that the driver writes during the call.
    #[inline(always)]
    pub fn written<T>(&self, count: usize) -> Result<Lent<T>> {
        self.lend(count.saturating_mul(size_of::<T>()), Direction::ToHost)
    }

    /// The `int` for the status of a call that returns something else.
    #[inline(always)]
    pub fn status(&self) -> Result<Status> {
        if self.is_direct || self.object.is_null() {
            return Ok(Status::InPlace(self.written(1)?.pointer));
        }
        let (env, array, index) = (self.env, self.object, (self.offset / size_of::<cl_int>()) as jint);
        // Reading the element shows that it is there, and mostly spares writing it: each is a call into the JVM.
        let mut before = UNREAD;
        // SAFETY: the object is an `int[]`. The JVM checks the index, and throws instead of reading.
        unsafe { jni!(env.GetIntArrayRegion(array, index, 1, &mut before)) };
        if before == UNREAD && env.unless_thrown(()).is_none() {
            return Err(self.copy().too_short(size_of::<cl_int>()));
        }
        Ok(Status::ForArray { env, array, index, before, status: Cell::new(CL_SUCCESS) })
    }

    /// Runs a query, which takes the number of elements that there is room for, their place, and a place for how many
    /// there are. A program may claim more room than it has, so long as the answer fits.
    #[inline(always)]
    pub fn answer<T, N: Copy + Default + TryInto<usize>>(
        &self,
        claimed: N,
        total: *mut N,
        query: impl Fn(N, *mut T, *mut N) -> Result<cl_int>,
    ) -> Result<cl_int> {
        let number = |n: N| n.try_into().unwrap_or(usize::MAX);
        let bytes = number(claimed).saturating_mul(size_of::<T>());
        if self.object.is_null() || self.room_for(bytes).is_some() {
            return query(claimed, self.lend_unchecked(bytes, Direction::ToHost)?.pointer, total);
        }
        let mut needed = N::default();
        let status = query(N::default(), null_mut(), &mut needed)?;
        if status != CL_SUCCESS {
            return Ok(status);
        }
        let count = if number(needed) < number(claimed) { needed } else { claimed };
        query(count, self.written(number(count))?.pointer, total)
    }

    /// A copy of a property list, which ends with its memory if not before. Two zeros in a row end any kind of list.
    pub fn properties(&self) -> Result<Properties> {
        let mut previous = 1;
        let words = self.copy_while(|word: u64| std::mem::replace(&mut previous, word) | word != 0)?;
        Ok(Properties(words.map(|words| [words, vec![0, 0]].concat())))
    }

    /// A copy of a C string, which ends with its memory if not before.
    pub fn text(&self) -> Result<Option<CString>> {
        Ok(self.copy_while(|byte: u8| byte != 0)?.map(|bytes| CString::new(bytes).expect("the copy stops at a NUL")))
    }

    /// An address that the driver gave out, or only passes on.
    #[inline(always)]
    pub fn address(&self) -> Result<*mut c_void> {
        Ok(self.start()?.wrapping_byte_add(if self.object.is_null() { 0 } else { self.offset }))
    }

    /// As [`Self::address`], whatever the buffer's position.
    #[inline(always)]
    pub fn start(&self) -> Result<*mut c_void> {
        // SAFETY: the object is a direct buffer.
        Ok(if self.object.is_null() { 0 } else { unsafe { nio::address(self.env, self.direct()?.object) } } as _)
    }

    /// Refuses an array, for memory that the driver uses after the call.
    #[inline(always)]
    pub fn direct(&self) -> Result<&Self> {
        if self.is_direct || self.object.is_null() { Ok(self) } else { Err(self.copy().not_direct()) }
    }

    /// The bytes from the offset to the end. Not for null.
    pub fn room(&self) -> Result<usize> {
        let (bytes, name) = (self.elements() * self.element_size(), self.name);
        bytes.checked_sub(self.offset).ok_or_else(|| {
            Error::invalid_value(format!("offset {} is outside the {bytes} bytes of {name}", self.offset as isize))
        })
    }

    #[inline(always)]
    fn elements(&self) -> usize {
        // SAFETY: the object is what `is_direct` says.
        unsafe { if self.is_direct { buffer::capacity(self.env, self.object) } else { self.env.length(self.object) } }
    }

    #[inline(always)]
    fn element_size(&self) -> usize {
        // SAFETY: the object is what `is_direct` says.
        self.class.map_or_else(|| unsafe { nio::element_size(self.env, self.object, self.is_direct) }, |it| it as usize)
    }

    /// Some or all of the [`room`](Self::room), if that has the bytes. An element has at least one, which mostly
    /// settles it without the class.
    #[inline(always)]
    fn room_for(&self, bytes: usize) -> Option<usize> {
        let (end, elements) = (self.offset.saturating_add(bytes), self.elements());
        let size = if end <= elements { elements } else { elements * self.element_size() };
        (end <= size).then(|| size - self.offset)
    }

    #[inline(always)]
    fn lend<T>(&self, bytes: usize, direction: Direction) -> Result<Lent<T>> {
        if !self.object.is_null() && self.room_for(bytes).is_none() {
            return Err(self.copy().too_short(bytes));
        }
        self.lend_unchecked(bytes, direction)
    }

    /// For null, or memory that holds the bytes.
    #[inline(always)]
    fn lend_unchecked<T>(&self, bytes: usize, direction: Direction) -> Result<Lent<T>> {
        if self.object.is_null() {
            return Ok(Lent { pointer: null_mut(), _copy: None });
        }
        if !self.is_direct {
            let mut copy = ArrayCopy::new(&self.copy(), bytes, direction);
            return Ok(Lent { pointer: copy.words.as_mut_ptr().cast(), _copy: Some(copy) });
        }
        if direction == Direction::ToHost {
            self.require_writable()?;
        }
        Ok(Lent { pointer: self.address()?.cast(), _copy: None })
    }

    fn copy_while<T: Copy>(&self, mut is_inside: impl FnMut(T) -> bool) -> Result<Option<Vec<T>>> {
        if self.object.is_null() {
            return Ok(None);
        }
        let count = self.room()? / size_of::<T>();
        let all = self.read::<T>(count)?;
        // SAFETY: the memory holds that many elements, of an integer type.
        let elements = (0..count).map(|index| unsafe { all.pointer.add(index).read_unaligned() });
        Ok(Some(elements.take_while(|&element| is_inside(element)).collect()))
    }

    #[inline(always)]
    fn require_writable(&self) -> Result<()> {
        // SAFETY: the object is a direct buffer.
        if unsafe { nio::is_read_only(self.env, self.object) } {
            Err(self.copy().refusal("is read-only"))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_short(&self, bytes: usize) -> Error {
        let refusal = |room| self.refusal(&format!("needs {bytes} bytes, and has {room} from its position on"));
        self.room().map_or_else(|error| error, refusal)
    }

    fn not_direct(&self) -> Error {
        self.refusal("must be a direct buffer")
    }

    #[cold]
    fn refusal(&self, problem: &str) -> Error {
        Error::invalid_value(format!("{} {problem}", self.name))
    }
}

/// Elements that the driver may use until this is dropped.
pub struct Lent<T> {
    pub pointer: *mut T,
    _copy: Option<Box<ArrayCopy>>,
}

/// Where the driver puts a status. Stock JOCL passes an array for each object that it creates, so that is kept cheap.
pub enum Status {
    InPlace(*mut cl_int),
    /// It goes to the array when this is dropped.
    ForArray {
        env: Env,
        array: jobject,
        index: jint,
        before: cl_int,
        status: Cell<cl_int>,
    },
}

impl Status {
    #[inline(always)]
    pub fn pointer(&self) -> *mut cl_int {
        match self {
            Self::InPlace(pointer) => *pointer,
            Self::ForArray { status, .. } => status.as_ptr(),
        }
    }
}

impl Drop for Status {
    #[inline(always)]
    fn drop(&mut self) {
        if let Self::ForArray { env, array, index, before, ref status } = *self
            && status.get() != before
        {
            // SAFETY: the array is an `int[]` that has that element.
            unsafe { jni!(env.SetIntArrayRegion(array, index, 1, status.as_ptr())) };
        }
    }
}

/// Stands in for a part of an array, which cannot be held still across a call that may wait or run listeners.
struct ArrayCopy {
    array: JavaHost,
    bytes: Range<usize>,
    direction: Direction,
    words: Vec<u64>,
}

impl ArrayCopy {
    /// The array holds that many bytes from its offset on.
    fn new(&Pointer { env, object, offset, .. }: &Pointer, bytes: usize, direction: Direction) -> Box<Self> {
        let mut words = vec![0_u64; bytes.div_ceil(8)];
        // SAFETY: the array and the words both hold the bytes.
        let array = unsafe {
            let (array, copy) =
                (JavaHost::new(env, object, JavaHost::ARRAY, offset as _, bytes as _), words.as_mut_ptr());
            array.copy(Direction::ToDevice, offset..offset + bytes, copy.cast());
            array
        };
        Box::new(Self { array, bytes: offset..offset + bytes, direction, words })
    }
}

impl Drop for ArrayCopy {
    fn drop(&mut self) {
        if self.direction == Direction::ToHost {
            // SAFETY: the array and the words both hold the bytes.
            unsafe { self.array.copy(Direction::ToHost, self.bytes.clone(), self.words.as_mut_ptr().cast()) };
        }
    }
}

/// A property list, or null.
pub struct Properties(Option<Vec<u64>>);

impl Properties {
    pub fn pointer<T>(&self) -> *const T {
        const { assert!(size_of::<T>() == size_of::<u64>()) };
        self.0.as_ref().map_or(std::ptr::null(), |words| words.as_ptr().cast())
    }
}
