//! The exports behind the regular `dispatch_` natives, for `rust/jni/src/jocl`.

use super::method::{Carrier, Level, Method, Passed, methods};
use crate::c::{CParam, Length, Shape};
use crate::join;
use crate::table::{Returns, Role, Type};

/// Their Java is regular, but `rust/jni/src/jocl` has their exports, as it has for those that return an address.
const IRREGULAR: [&str; 3] = ["clCreateProgramWithSource", "clEnqueueUnmapMemObject", "clSVMFree"];

pub fn exports() -> String {
    let is_regular = |method: &&Method| {
        method.is_dispatched()
            && method.function.returns != Returns::Address
            && !IRREGULAR.contains(&method.function.name)
    };
    methods().iter().filter(is_regular).map(export).collect()
}

fn export(method: &Method) -> String {
    let name = method.function.name;
    let classes = match method.level() {
        Level::V11 => "CLAbstractImpl CLImpl11 CLImpl12 CLImpl20",
        Level::V12 => "CLImpl12 CLImpl20",
        Level::V20 => "CLImpl20",
    };
    let symbol = method.native_name().replace('_', "_1");
    let signature =
        join(method.native_params().into_iter().map(|(java, name)| format!("{name}: {}", crate::jni_type(java))));
    let result = crate::jni_type(method.java_result());

    let params = method.params();
    // Values come first, as an array's length may be a later parameter.
    let (values, others): (Vec<_>, Vec<_>) =
        params.iter().partition(|(_, passed)| matches!(passed, Passed::Int | Passed::Long));
    let conversions: String =
        values.into_iter().chain(others).map(|(param, passed)| conversion(method, param, *passed)).collect();

    let mut call = format!("call::{name}({})", join(params.iter().map(|(param, _)| argument(param))));
    let answer: Vec<&str> =
        params.iter().filter(|(param, _)| is_of_answer(param)).map(|(param, _)| &*param.name).collect();
    if let [room, place, total] = answer[..] {
        call = format!("{place}.answer({room}, {total}.pointer, |{room}, {place}, {total}| {call})");
    }
    if method.function.returns != Returns::Status {
        call += ".map(|handle| handle as jlong)";
    }
    format!(
        "natives! {{
    [{classes}] {symbol}(env, {signature}) -> {result}, \"{name}\" {{
        adopt(function)?;
{conversions}        {call}
    }}
}}
"
    )
}

/// Whether it is one of a query's three: the room, the place and the total.
fn is_of_answer(param: &CParam) -> bool {
    matches!(param.role, Role::Info | Role::Found(_))
}

fn conversion(method: &Method, param: &CParam, passed: Passed) -> String {
    let name = &param.name;
    let value = match passed {
        Passed::Int | Passed::Long => {
            return format!("        let {name}: {} = {name}.to_c();\n", param.shape.rust_type());
        }
        Passed::String => format!("env.c_string({name})?"),
        Passed::Struct(_) => {
            format!("Pointer::of_buffer(env, \"{name}\", {name}, 0, Class::Byte)?{}", usage(method, param))
        }
        Passed::Pointer(carrier) => {
            let is_direct = if method.takes_heap_memory() { format!("{name}_is_direct") } else { "true".to_owned() };
            let class = match carrier {
                Carrier::Untyped => "None",
                Carrier::Bytes => "Some(Class::Byte)",
                Carrier::Ints => "Some(Class::Int)",
                Carrier::Longs | Carrier::Words => "Some(Class::Long)",
            };
            format!(
                "Pointer::new(env, \"{name}\", {name}, {name}_offset, {is_direct}, {class}){}",
                usage(method, param)
            )
        }
        Passed::Strings | Passed::Listener(_) => panic!("{} needs an export by hand", method.function.name),
    };
    format!("        let {name} = {value};\n")
}

/// The call on a `Pointer` that checks it for this parameter.
fn usage(method: &Method, param: &CParam) -> String {
    match &param.shape {
        _ if param.role == Role::Errcode => ".status()?".to_owned(),
        Shape::Array { length: Length::Param(_), .. } if is_of_answer(param) => String::new(),
        Shape::Array { length: Length::UpToZero, .. } => ".properties()?".to_owned(),
        Shape::Array { element, written, length } => {
            // The driver uses shared virtual memory after the call, so a copy will not do.
            let in_place = if *element == Type::Void && param.name.starts_with("svm_") { ".direct()?" } else { "" };
            let count = match length {
                Length::Param(count) => format!("{count} as usize"),
                Length::Fixed(count) => count.to_string(),
                Length::UpToZero => unreachable!(),
            };
            format!("{in_place}.{}::<{}>({count})?", if *written { "written" } else { "read" }, element.rust_type())
        }
        Shape::Text => ".text()?".to_owned(),
        Shape::Host if method.function.params.iter().any(|param| param.name == "size") => {
            ".host_memory(Some(size as usize))?".to_owned()
        }
        Shape::Host => ".host_memory(None)?".to_owned(),
        Shape::Value(_) | Shape::Callback(_) => ".address()?".to_owned(),
    }
}

fn argument(param: &CParam) -> String {
    let name = &param.name;
    match param.shape {
        _ if is_of_answer(param) => name.clone(),
        _ if param.role == Role::Errcode => format!("{name}.pointer()"),
        Shape::Array { length: Length::UpToZero, .. } => format!("{name}.pointer()"),
        Shape::Array { .. } => format!("{name}.pointer"),
        Shape::Text => format!("text_pointer(&{name})"),
        Shape::Host => format!("host(&{name})"),
        Shape::Value(_) | Shape::Callback(_) => name.clone(),
    }
}
