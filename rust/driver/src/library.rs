//! Finds the system's OpenCL loader at run time. Once loaded, it is never unloaded.

use crate::{Error, Result, signals, sys::NAMES};
use libloading::Library;
use opencl_sys::{CL_INVALID_OPERATION, CL_PLATFORM_NOT_FOUND_KHR};
use std::error::Error as _;
use std::ffi::{CStr, OsString, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

const OVERRIDE: &str = "FERROCL_OPENCL";

const USUAL_NAMES: &[&str] = if cfg!(windows) {
    &["OpenCL.dll"]
} else if cfg!(target_os = "macos") {
    &["/System/Library/Frameworks/OpenCL.framework/OpenCL"]
} else {
    &["libOpenCL.so.1", "libOpenCL.so"]
};

struct Loader {
    library: Library,
    file: String,
}

static LOADER: OnceLock<Loader> = OnceLock::new();
static ADDRESSES: [AtomicPtr<c_void>; NAMES.len()] = [const { AtomicPtr::new(null_mut()) }; NAMES.len()];

/// Loads OpenCL if need be, and returns the loader's file. A failure lists what was tried.
pub fn load() -> Result<&'static str> {
    Ok(&loader(None)?.file)
}

/// As [`load`], but prefers the library that holds `function`, which another binding has looked up.
#[inline]
pub fn adopt(function: *const c_void) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn load_from(function: *const c_void) -> Result<()> {
        loader(file_of(function)).map(drop)
    }
    if LOADER.get().is_some() { Ok(()) } else { load_from(function) }
}

/// The address of one of the loader's functions, or null.
pub fn symbol(name: &CStr) -> *mut c_void {
    loader(None).map_or(null_mut(), |loader| find(&loader.library, name))
}

/// The address of the function at that index of the table, or null.
#[inline]
pub(crate) fn address(index: usize) -> *mut c_void {
    ADDRESSES[index].load(Ordering::Acquire)
}

#[inline]
pub(crate) fn require(index: usize) -> Result<()> {
    if address(index).is_null() { load_for(index) } else { Ok(()) }
}

#[cold]
fn load_for(index: usize) -> Result<()> {
    let file = load()?;
    if address(index).is_null() {
        let name = NAMES[index].to_string_lossy();
        return Err(Error::refusal(CL_INVALID_OPERATION, format!("the OpenCL loader {file} has no {name}")));
    }
    Ok(())
}

fn loader(preferred: Option<String>) -> Result<&'static Loader> {
    if let Some(loader) = LOADER.get() {
        return Ok(loader);
    }
    let (library, name) = signals::guard(|| open(preferred))?;
    Ok(LOADER.get_or_init(|| {
        for (name, address) in NAMES.iter().zip(&ADDRESSES) {
            address.store(find(&library, name), Ordering::Release);
        }
        let file = file_of(find(&library, NAMES[0])).unwrap_or(name);
        log::info!("OpenCL loader: {file}");
        Loader { library, file }
    }))
}

fn open(preferred: Option<String>) -> Result<(Library, String)> {
    let names: Vec<OsString> = match std::env::var_os(OVERRIDE).filter(|name| !name.is_empty()) {
        Some(name) => vec![name],
        None => preferred.as_deref().iter().chain(USUAL_NAMES).map(OsString::from).collect(),
    };
    let mut tried = Vec::new();
    for name in names {
        let shown = name.to_string_lossy().into_owned();
        // SAFETY: an OpenCL loader's initialisers ask nothing of the process.
        match unsafe { Library::new(&name) } {
            Ok(library) if !find(&library, NAMES[0]).is_null() => return Ok((library, shown)),
            Ok(_) => tried.push(format!("{shown} (not an OpenCL library)")),
            Err(error) => tried.push(format!("{shown} ({})", error.source().unwrap_or(&error))),
        }
    }
    let tried = tried.join(", ");
    Err(Error::refusal(
        CL_PLATFORM_NOT_FOUND_KHR,
        format!("No OpenCL loader could be opened. Tried {tried}. The variable {OVERRIDE} names the file to use."),
    ))
}

fn find(library: &Library, name: &CStr) -> *mut c_void {
    // SAFETY: any symbol can be read as its address.
    unsafe { library.get::<*mut c_void>(name.to_bytes_with_nul()) }.map_or(null_mut(), |symbol| *symbol)
}

/// The shared library that holds the address.
#[cfg(unix)]
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "dladdr only compares the address")]
pub fn file_of(address: *const c_void) -> Option<String> {
    let mut info = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills `info`, whose file name is a C string, unless it returns 0.
    unsafe {
        (libc::dladdr(address, info.as_mut_ptr()) != 0)
            .then(|| CStr::from_ptr(info.assume_init().dli_fname).to_string_lossy().into_owned())
    }
}

/// Windows has one loader, which it finds by name.
#[cfg(not(unix))]
pub fn file_of(_address: *const c_void) -> Option<String> {
    None
}
