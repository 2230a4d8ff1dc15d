//! The calling thread's OpenGL context, as the context properties of `cl_khr_gl_sharing`.

use libloading::Library;
use opencl_sys::{CL_EGL_DISPLAY_KHR, CL_GL_CONTEXT_KHR, CL_GLX_DISPLAY_KHR, CL_WGL_HDC_KHR, cl_context_properties};
use std::ffi::CStr;

const CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE: cl_context_properties = 0x1000_0000;

/// An interface between OpenGL and a window system.
struct Binding {
    files: &'static [&'static str],
    current_context: &'static CStr,
    current_display: &'static CStr,
    display_property: cl_context_properties,
}

const GLX: Binding = Binding {
    files: &["libGL.so.1", "libGLX.so.0"],
    current_context: c"glXGetCurrentContext",
    current_display: c"glXGetCurrentDisplay",
    display_property: CL_GLX_DISPLAY_KHR,
};

const EGL: Binding = Binding {
    files: &["libEGL.so.1"],
    current_context: c"eglGetCurrentContext",
    current_display: c"eglGetCurrentDisplay",
    display_property: CL_EGL_DISPLAY_KHR,
};

const WGL: Binding = Binding {
    files: &["opengl32.dll"],
    current_context: c"wglGetCurrentContext",
    current_display: c"wglGetCurrentDC",
    display_property: CL_WGL_HDC_KHR,
};

/// Pairs of name and value, without a closing zero. There are none if no context is current.
pub fn properties() -> Vec<cl_context_properties> {
    let found = if cfg!(windows) {
        WGL.properties()
    } else if cfg!(target_os = "macos") {
        cgl_properties()
    } else {
        GLX.properties().or_else(|| EGL.properties())
    };
    found.unwrap_or_default()
}

impl Binding {
    fn properties(&self) -> Option<Vec<cl_context_properties>> {
        let library = self.files.iter().find_map(|file| already_loaded(file))?;
        let context = current(&library, self.current_context)?;
        Some(vec![CL_GL_CONTEXT_KHR, context, self.display_property, current(&library, self.current_display)?])
    }
}

/// Apple's OpenCL takes the context's share group instead.
fn cgl_properties() -> Option<Vec<cl_context_properties>> {
    let library = already_loaded("/System/Library/Frameworks/OpenGL.framework/OpenGL")?;
    let context = current(&library, c"CGLGetCurrentContext")?;
    // SAFETY: the function takes a context, here the current one, and returns a pointer.
    let group = unsafe { library.get::<unsafe extern "C" fn(isize) -> isize>(c"CGLGetShareGroup").ok()?(context) };
    Some(vec![CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, group])
}

fn current(library: &Library, getter: &CStr) -> Option<isize> {
    // SAFETY: each getter named in this file takes nothing, returns a pointer or null, and may be called at any time.
    let handle = unsafe { library.get::<unsafe extern "system" fn() -> isize>(getter).ok()?() };
    (handle != 0).then_some(handle)
}

/// A library that the program has not loaded has no current context, and is better left alone.
#[cfg(unix)]
fn already_loaded(file: &str) -> Option<Library> {
    // SAFETY: with `RTLD_NOLOAD` no initialiser runs, and closing the handle leaves the program's own.
    unsafe { libloading::os::unix::Library::open(Some(file), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }.ok().map(Into::into)
}

#[cfg(windows)]
fn already_loaded(file: &str) -> Option<Library> {
    libloading::os::windows::Library::open_already_loaded(file).ok().map(Into::into)
}
