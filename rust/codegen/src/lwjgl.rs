//! The natives of the stock LWJGL 2.9.3 jar, for `rust/jni/src/lwjgl`.
//!
//! `nclName` takes the parameters of `clName` as C has them, with a `long` for each address, and then the function's
//! address. That one is ignored, as the driver crate finds the function itself.

use crate::c::{CParam, Shape};
use crate::join;
use crate::table::{Function, Returns, Role, Since, Type, functions};
use std::collections::BTreeSet;

/// The natives that are written by hand, by class: those that take a listener or differ from their C function, and
/// those that have none.
const BY_HAND: [(&str, &str); 7] = [
    (
        "CL10",
        "nclCreateProgramWithSource nclCreateProgramWithSource2 nclCreateProgramWithSource3 nclCreateProgramWithSource4
         nclCreateProgramWithBinary nclCreateProgramWithBinary2 nclCreateProgramWithBinary3
         nclGetProgramInfo2 nclGetProgramInfo3 nclEnqueueMapBuffer nclEnqueueMapImage nclEnqueueNativeKernel
         nclCreateContext nclCreateContextFromType nclBuildProgram",
    ),
    ("CL11", "nclSetEventCallback nclSetMemObjectDestructorCallback"),
    ("APPLESetMemObjectDestructor", "nclSetMemObjectDestructorAPPLE"),
    ("CL12", "nclCompileProgram nclCompileProgramMulti nclCompileProgram3 nclLinkProgram nclSetPrintfCallback"),
    ("CL", "nCreate nCreateDefault nDestroy ngetFunctionAddress getHostBuffer resetNativeStubs"),
    (
        "CallbackUtil",
        "ncreateGlobalRef deleteGlobalRef getContextCallback getMemObjectDestructorCallback getProgramCallback
         getNativeKernelCallback getEventCallback getPrintfCallback
         getLogMessageToSystemLogAPPLE getLogMessageToStdoutAPPLE getLogMessageToStderrAPPLE",
    ),
    (
        "APPLEContextLoggingFunctions",
        "nclLogMessagesToSystemLogAPPLE nclLogMessagesToStdoutAPPLE nclLogMessagesToStderrAPPLE",
    ),
];

/// The class of `org.lwjgl.opencl` that binds the function, if one does.
fn class(function: &Function) -> Option<&'static str> {
    Some(match (function.since, function.name.contains("GL")) {
        (Since::Version(1, 0), false) => "CL10",
        (Since::Version(1, 0), true) => "CL10GL",
        (Since::Version(1, 1), _) => "CL11",
        (Since::Version(1, 2), false) => "CL12",
        (Since::Version(1, 2), true) => "CL12GL",
        (Since::Extension("cl_APPLE_gl_sharing"), _) => "APPLEGLSharing",
        (Since::Extension("cl_ext_device_fission"), _) => "EXTDeviceFission",
        (Since::Extension("cl_ext_migrate_memobject"), _) => "EXTMigrateMemobject",
        (Since::Extension("cl_khr_gl_event"), _) => "KHRGLEvent",
        (Since::Extension("cl_khr_gl_sharing"), _) => "KHRGLSharing",
        (Since::Extension("cl_khr_icd"), _) => "KHRICD",
        (Since::Extension("cl_khr_subgroups"), _) => "KHRSubgroups",
        (Since::Extension("cl_khr_terminate_context"), _) => "KHRTerminateContext",
        _ => return None,
    })
}

fn by_hand() -> impl Iterator<Item = (&'static str, &'static str)> {
    BY_HAND.into_iter().flat_map(|(class, names)| names.split_whitespace().map(move |name| (class, name)))
}

fn regular() -> impl Iterator<Item = (&'static str, &'static Function)> {
    (functions().iter())
        .filter(|function| by_hand().all(|(_, name)| name.strip_prefix('n') != Some(function.name)))
        .filter_map(|function| Some((class(function)?, function)))
}

fn symbol(class: &str, method: &str) -> String {
    format!("Java_org_lwjgl_opencl_{class}_{method}")
}

/// The regular exports, and the directory of all that the take-over binds.
pub fn exports() -> String {
    let exports: String = regular().map(|(class, function)| export(class, function)).collect();
    let natives: Vec<_> = (regular().map(|(class, function)| (class, format!("n{}", function.name))))
        .chain(by_hand().map(|(class, name)| (class, name.to_owned())))
        .collect();
    let classes = Vec::from_iter(natives.iter().map(|(class, _)| *class).collect::<BTreeSet<_>>()).join(" ");
    let arms: String =
        natives.iter().map(|(class, name)| format!("{name:?} => {} as *mut c_void,\n", symbol(class, name))).collect();
    format!(
        "{exports}
pub const CLASSES: &str = {classes:?};

pub fn address(method: &str) -> Option<*mut c_void> {{
    Some(match method {{
        {arms}
        _ => return None,
    }})
}}
"
    )
}

/// Whether the driver crate adds nothing to the function but its care for a context's listener. These calls take the
/// driver so few nanoseconds that even this would show.
fn is_trivial(function: &Function) -> bool {
    let name = function.name;
    function.since == Since::Version(1, 0)
        && !function.has_flag("managed")
        && (function.has_role(Role::Info) || name.starts_with("clRetain") || name == "clSetKernelArg")
}

fn export(class: &str, function: &Function) -> String {
    let (name, params) = (function.name, function.c_params());
    let symbol = symbol(class, &format!("n{name}"));
    let declared: String = params.iter().map(|param| format!("{}: {}, ", param.name, jni_type(param))).collect();
    let arguments = join(params.iter().map(argument));
    let result = if function.returns == Returns::Status { "jint" } else { "jlong" };
    let wrapped = |head: &str| {
        format!(
            "export! {{
    {head}(env, {declared}_function: jlong) -> {result}, \"{name}\" {{
        Ok(call::{name}({arguments})? as {result})
    }}
}}
"
        )
    };
    if !is_trivial(function) {
        return wrapped(&symbol);
    }
    let (guarded, names) = (format!("ferrocl_lwjgl_{name}"), function.c_arguments());
    format!(
        "{}
#[unsafe(no_mangle)]
pub unsafe extern \"system\" fn {symbol}(env: Env, class: jobject, {declared}function: jlong) -> jint {{
    // SAFETY: the JVM passes what the Java declaration says. Neither call can panic, so both are jumps.
    unsafe {{
        if has_context_listeners() {{ {guarded}(env, class, {names}, function) }} else {{ sys::{name}({arguments}) }}
    }}
}}
",
        wrapped(&format!("#[inline(never)] {guarded}"))
    )
}

fn jni_type(param: &CParam) -> &'static str {
    if matches!(param.shape, Shape::Value(Type::Uint | Type::Int)) { "jint" } else { "jlong" }
}

fn argument(CParam { name, shape, .. }: &CParam) -> String {
    match shape {
        Shape::Value(_) => format!("{name}.to_c()"),
        Shape::Array { .. } | Shape::Text => format!("pointer({name})"),
        Shape::Host => format!("Host::Raw(pointer({name}))"),
        Shape::Callback(_) => panic!("a native that takes a listener is written by hand"),
    }
}
