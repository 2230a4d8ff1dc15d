//! The two generated layers of `ferrocl-driver`: `sys` and `call`.

use crate::c::Shape;
use crate::table::{Function, Returns, Role, Since, Type, functions};
use crate::{join, snake_case};

/// `sys`: each function as C has it, through the loaded library, and traced if a trace is on.
pub fn sys() -> String {
    let names = join(functions().iter().map(|function| format!("c\"{}\"", function.name)));
    let count = functions().len();
    let bodies: String = functions().iter().enumerate().map(sys_function).collect();
    format!("pub(crate) const NAMES: [&CStr; {count}] = [{names}];\n{bodies}")
}

fn sys_function((index, function): (usize, &Function)) -> String {
    let (name, signature, arguments) = (function.name, function.c_signature(), function.c_arguments());
    let returns = function.returns.rust_type();
    let address = match function.since {
        Since::Version(..) => format!("library::address({index})"),
        Since::Extension(_) => format!("platforms::extension({index}, {})", subject(function)),
    };
    let missing = match function.returns {
        Returns::Status => "CL_INVALID_OPERATION",
        Returns::Void => "()",
        _ if function.has_role(Role::Errcode) => "fail(errcode_ret, CL_INVALID_OPERATION)",
        _ => "std::ptr::null_mut()",
    };
    let call = match work(function) {
        Some(work) => format!("trace::command(\"{name}\", queue, {work}, event, move |event| function({arguments}))"),
        None => format!("function({arguments})"),
    };
    format!(
        "#[inline(always)]
pub unsafe fn {name}({signature}) -> {returns} {{
    // SAFETY: the address is that of `{name}`, or null, and the caller keeps to its contract.
    unsafe {{
        match transmute::<*mut c_void, Option<unsafe extern \"system\" fn({signature}) -> {returns}>>({address}) {{
            Some(function) => {call},
            None => {missing},
        }}
    }}
}}
"
    )
}

/// What a command does, for the trace. Markers and the like do nothing worth showing.
fn work(function: &Function) -> Option<String> {
    let has = |name| function.params.iter().any(|param| param.name == name);
    if !function.has_role(Role::Done) {
        None
    } else if has("kernel") {
        Some("Work::Kernel(kernel)".to_owned())
    } else if has("size") {
        Some("Work::Bytes(size)".to_owned())
    } else if has("region") {
        let image = function.params.iter().find(|param| param.name.ends_with("image"));
        Some(
            image.map_or("Work::Rectangle(region)".to_owned(), |image| format!("Work::Pixels({}, region)", image.name)),
        )
    } else {
        None
    }
}

/// The argument that tells which platform a call is for.
fn subject(function: &Function) -> String {
    match function.params.first().map(|param| (param.role, param.name)) {
        Some((Role::Value(Type::Handle(kind)), name)) => format!("Subject::{kind:?}({name})"),
        Some((Role::Properties(_), name)) => format!("Subject::Properties({name})"),
        _ => "Subject::Any".to_owned(),
    }
}

/// `call`: each function as the exports call it, with every safeguard that its row asks for.
pub fn call() -> String {
    functions().iter().enumerate().map(call_function).collect()
}

fn call_function((index, function): (usize, &Function)) -> String {
    let (name, arguments, subject) = (function.name, function.c_arguments(), subject(function));
    let returns = function.returns.rust_type();
    let signature = join(function.c_params().iter().map(|param| match param.shape {
        Shape::Host => format!("{}: Host<'_>", param.name),
        _ => format!("{}: {}", param.name, param.shape.rust_type()),
    }));

    let before = match function.since {
        Since::Version(1, 0) => format!("library::require({index})?;"),
        Since::Version(major, minor) => format!("platforms::require_version({index}, ({major}, {minor}), {subject})?;"),
        Since::Extension(extension) => format!("platforms::require_extension({index}, \"{extension}\", {subject})?;"),
    };

    let plain = format!("sys::{name}({arguments})");
    let mut call = if function.has_flag("managed") {
        format!("managed::{}({arguments})", snake_case(&name[2..]))
    } else if !name.starts_with("clEnqueue") {
        format!("Ok({plain})")
    } else if function.returns == Returns::Status {
        format!("{{ let _entered = gate::enter(queue); Ok(flight::enqueued(queue, {plain})) }}")
    } else {
        format!(
            "{{ let _entered = gate::enter(queue); let address = {plain};
            if blocking == CL_FALSE && !address.is_null() {{ flight::enqueued(queue, CL_SUCCESS); }}
            Ok(address) }}"
        )
    };
    if function.has_flag("builds") {
        call = format!("{{ kernels::leave_program(program); {call} }}");
    }
    if function.has_flag("signals") {
        call = format!("signals::guard(|| {call})");
    }
    call = if function.has_role(Role::Blocking) {
        format!("around(blocking != CL_FALSE, #[inline(always)] || {call})")
    } else {
        format!("around({}, #[inline(always)] || {call})", function.has_flag("blocks"))
    };
    format!(
        "#[inline(always)]
pub unsafe fn {name}({signature}) -> Result<{returns}> {{
    // SAFETY: the caller keeps to the contract of `{name}`.
    unsafe {{
        {before}
        {call}
    }}
}}
"
    )
}
