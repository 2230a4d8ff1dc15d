//! Derives from the table of entry points the layer's functions, and the calls to the layer below.

use ferrocl_codegen::c::{CParam, Length, Shape};
use ferrocl_codegen::table::{Function, Kind, Returns, Role, Since, Type, functions};
use ferrocl_codegen::{join, write_for_crate};

/// The extension functions that the loader dispatches. The others are reached only by their address.
const DISPATCHED_EXTENSIONS: [&str; 6] = [
    "clGetGLContextInfoKHR",
    "clCreateEventFromGLsyncKHR",
    "clCreateSubDevicesEXT",
    "clRetainDeviceEXT",
    "clReleaseDeviceEXT",
    "clGetKernelSubGroupInfoKHR",
];

fn main() {
    write_for_crate("next.rs", &functions().iter().map(next).collect::<String>());
    let entries: String = functions().iter().enumerate().map(entry).collect();
    let (count, rows) = (functions().len(), join(functions().iter().map(row)));
    let addresses = join(functions().iter().map(|function| format!("{} as *mut c_void", function.name)));
    write_for_crate(
        "entries.rs",
        &format!(
            "pub const COUNT: usize = {count};
pub static FUNCTIONS: [Function; COUNT] = [{rows}];
pub fn addresses() -> [*mut c_void; COUNT] {{ [{addresses}] }}
{entries}"
        ),
    );
}

fn slot(function: &Function) -> Option<String> {
    (matches!(function.since, Since::Version(..)) || DISPATCHED_EXTENSIONS.contains(&function.name))
        .then(|| format!("offset_of!(cl_icd_dispatch, {}) / size_of::<usize>()", function.name))
}

fn next(function: &Function) -> String {
    let (name, signature, arguments) = (function.name, function.c_signature(), function.c_arguments());
    let returns = function.returns.rust_type();
    let body = match slot(function) {
        Some(slot) => format!(
            "unsafe {{
        transmute::<*mut c_void, unsafe extern \"system\" fn({signature}) -> {returns}>(below({slot}))({arguments})
    }}"
        ),
        None => format!("unreachable!(\"{name} is handed out only while it is swallowed\")"),
    };
    format!("#[inline]\npub unsafe fn {name}({signature}) -> {returns} {{\n    {body}\n}}\n")
}

fn entry((index, function): (usize, &Function)) -> String {
    let (name, signature, arguments) = (function.name, function.c_signature(), function.c_arguments());
    let returns = function.returns.rust_type();
    let words = join(function.c_params().iter().map(|param| match param.shape {
        Shape::Callback(_) => format!("{}.map_or(0, |callback| callback as usize as i64)", param.name),
        _ => format!("{} as i64", param.name),
    }));
    let (to_word, from_word) = match function.returns {
        Returns::Void => ("; 0", ";".to_owned()),
        _ => (" as i64", format!(" as {returns}")),
    };
    format!(
        "unsafe extern \"system\" fn {name}({signature}) -> {returns} {{
    let call = Call {{ function: &FUNCTIONS[{index}], words: &[{words}] }};
    unsafe {{ intercept({index}, call, || {{ posed::{name}({arguments}){to_word} }}){from_word} }}
}}
"
    )
}

fn row(function: &Function) -> String {
    let (name, params) = (function.name, function.c_params());
    let first = |role| params.iter().position(|param| param.role == role);
    let (errcode, done, info) = (first(Role::Errcode), first(Role::Done), first(Role::Info));
    let since = format!("Since::{:?}", function.since);
    let slot = slot(function).map_or("None".to_owned(), |slot| format!("Some({slot})"));
    let subject = params.first().and_then(|param| match param.shape {
        Shape::Value(Type::Handle(kind)) => Some(kind),
        _ => None,
    });
    let idles = name.starts_with("clEnqueue")
        || subject == Some(Kind::Event)
        || ["clRetainCommandQueue", "clReleaseCommandQueue"].contains(&name)
        || ["clSetKernelArg", "clFlush", "clFinish", "clWaitForEvents", "clCreateUserEvent"].contains(&name);
    let found = params.iter().position(|param| matches!(param.role, Role::Found(_)));
    let effect = match (function.returns, subject, found.map(|at| (at, params[at].role))) {
        (Returns::Handle(kind), ..) => format!("Creates(Kind::{kind:?})"),
        (.., Some((at, Role::Found(Type::Handle(kind))))) if name.starts_with("clCreate") => {
            format!("CreatesList(Kind::{kind:?}, {at})")
        }
        (_, Some(kind), _) if name.starts_with("clRetain") => format!("Retains(Kind::{kind:?})"),
        (_, Some(kind), _) if name.starts_with("clRelease") => format!("Releases(Kind::{kind:?})"),
        (Returns::Address, ..) => "GivesAddress".to_owned(),
        _ => "None".to_owned(),
    };
    let described =
        join(params.iter().map(|param| format!("({:?}, Pointee::{})", param.name, pointee(param, &params))));
    format!(
        "Function {{ name: {name:?}, since: {since}, slot: {slot}, params: &[{described}], has_subject: {}, \
         errcode: {errcode:?}, done: {done:?}, info: {info:?}, effect: Effect::{effect}, idles: {idles} }}\n",
        subject.is_some()
    )
}

/// What the driver reads through the parameter.
fn pointee(param: &CParam, params: &[CParam]) -> String {
    match &param.shape {
        Shape::Text => "Text".to_owned(),
        Shape::Array { element, written: false, length } => {
            let size = format!("size_of::<{}>()", element.rust_type());
            match length {
                Length::Fixed(count) => format!("Fixed({count} * {size})"),
                Length::Param(name) => {
                    let count = params.iter().position(|other| other.name == *name).expect("a count is a parameter");
                    format!("Counted {{ count: {count}, element: {size} }}")
                }
                Length::UpToZero => format!("UpToZero {{ element: {size} }}"),
            }
        }
        _ => "None".to_owned(),
    }
}
