//! A row as C sees it, spelled with the types of `opencl_sys`.

use crate::table::{Function, Kind, Notification, Param, Returns, Role, Type};

/// One parameter of the C function.
#[derive(Debug)]
pub struct CParam {
    pub name: String,
    pub shape: Shape,
    /// The role of the table's parameter that this is, or is a part of.
    pub role: Role,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Value(Type),
    /// Elements that the driver reads or writes before it returns.
    Array {
        element: Type,
        written: bool,
        length: Length,
    },
    Text,
    Host,
    Callback(Notification),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Length {
    Fixed(usize),
    /// The value of the C parameter of that name.
    Param(String),
    UpToZero,
}

impl Function {
    pub fn c_params(&self) -> Vec<CParam> {
        self.params.iter().flat_map(Param::c_params).collect()
    }

    /// `name: type, ...`
    pub fn c_signature(&self) -> String {
        crate::join(self.c_params().iter().map(|param| format!("{}: {}", param.name, param.shape.rust_type())))
    }

    /// `name, ...`
    pub fn c_arguments(&self) -> String {
        crate::join(self.c_params().into_iter().map(|param| param.name))
    }
}

impl Param {
    pub fn c_params(&self) -> Vec<CParam> {
        let name = self.name;
        let part = |name: &str, shape| CParam { name: name.to_owned(), shape, role: self.role };
        let value = |name: &str, ty| part(name, Shape::Value(ty));
        let array = |name: &str, element, written, count: &str| {
            let length = count.parse().map_or_else(|_| Length::Param(count.to_owned()), Length::Fixed);
            part(name, Shape::Array { element, written, length })
        };
        let count = format!("num_{name}");
        match self.role {
            Role::Value(ty) => vec![value(name, ty)],
            Role::Blocking => vec![value(name, Type::Uint)],
            Role::In(element, count) => vec![array(name, element, false, count)],
            Role::Out(element, count) => vec![array(name, element, true, count)],
            Role::List(element) => vec![value(&count, Type::Uint), array(name, element, false, &count)],
            Role::Found(element) => vec![
                value("num_entries", Type::Uint),
                array(name, element, true, "num_entries"),
                array(&count, Type::Uint, true, "1"),
            ],
            Role::Properties(element) => {
                vec![part(name, Shape::Array { element, written: false, length: Length::UpToZero })]
            }
            Role::Xyz => vec![array(name, Type::Size, false, "3")],
            Role::Info => vec![
                value("param_value_size", Type::Size),
                array("param_value", Type::Void, true, "param_value_size"),
                array("param_value_size_ret", Type::Size, true, "1"),
            ],
            Role::Text => vec![part(name, Shape::Text)],
            Role::Waits => vec![
                value("num_events_in_wait_list", Type::Uint),
                array("event_wait_list", Type::Handle(Kind::Event), false, "num_events_in_wait_list"),
            ],
            Role::Done => vec![array("event", Type::Handle(Kind::Event), true, "1")],
            Role::Errcode => vec![array("errcode_ret", Type::Int, true, "1")],
            Role::Host => vec![part(name, Shape::Host)],
            Role::Notify(kind) => vec![part("pfn_notify", Shape::Callback(kind)), value("user_data", Type::Address)],
        }
    }
}

impl Shape {
    pub fn rust_type(&self) -> String {
        match self {
            Shape::Value(ty) => ty.rust_type().to_owned(),
            Shape::Array { element, written: true, .. } => format!("*mut {}", element.rust_type()),
            Shape::Array { element, written: false, .. } => format!("*const {}", element.rust_type()),
            Shape::Text => "*const c_char".to_owned(),
            Shape::Host => "*mut c_void".to_owned(),
            Shape::Callback(kind) => {
                let params = match kind {
                    Notification::Context => "*const c_char, *const c_void, usize",
                    Notification::Program => "cl_program",
                    Notification::Event => "cl_event, cl_int",
                    Notification::Destructor => "cl_mem",
                };
                format!("Option<unsafe extern \"system\" fn({params}, *mut c_void)>")
            }
        }
    }
}

impl Type {
    pub fn rust_type(self) -> &'static str {
        match self {
            Type::Handle(Kind::Platform) => "cl_platform_id",
            Type::Handle(Kind::Device) => "cl_device_id",
            Type::Handle(Kind::Context) => "cl_context",
            Type::Handle(Kind::Queue) => "cl_command_queue",
            Type::Handle(Kind::Mem) => "cl_mem",
            Type::Handle(Kind::Program) => "cl_program",
            Type::Handle(Kind::Kernel) => "cl_kernel",
            Type::Handle(Kind::Event) => "cl_event",
            Type::Handle(Kind::Sampler) => "cl_sampler",
            Type::Uint => "cl_uint",
            Type::Int => "cl_int",
            Type::Bits => "cl_ulong",
            Type::Size => "usize",
            Type::Opaque | Type::Address => "*mut c_void",
            Type::Void => "c_void",
            Type::Format => "cl_image_format",
            Type::Desc => "cl_image_desc",
        }
    }
}

impl Returns {
    pub fn rust_type(self) -> &'static str {
        match self {
            Returns::Status => "cl_int",
            Returns::Handle(kind) => Type::Handle(kind).rust_type(),
            Returns::Address => "*mut c_void",
            Returns::Void => "()",
        }
    }
}
