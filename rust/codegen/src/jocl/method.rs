//! A row as JOCL sees it.

use std::sync::LazyLock;

use crate::c::{CParam, Shape};
use crate::join;
use crate::table::{self, Function, Notification, Returns, Role, Type};

/// A row of `table/jocl_functions.txt`, whose header explains the forms.
pub struct Method {
    pub function: &'static Function,
    pub interface: &'static str,
    pub form: Form,
    pub optional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Direct,
    Any,
    Bytes,
    ByHand,
    Address,
}

/// The versions of OpenCL that have an implementing class.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    V11,
    V12,
    V20,
}

/// What a method takes for its typed pointers.
#[derive(Clone, Copy, PartialEq)]
pub enum Overload {
    Buffers,
    /// An array and an offset for each.
    Arrays,
}

/// What Java passes for a parameter of the C function.
#[derive(Clone, Copy, PartialEq)]
pub enum Passed {
    Int,
    Long,
    String,
    Strings,
    /// An object of that class, which wraps a direct `ByteBuffer`.
    Struct(&'static str),
    Listener(&'static str),
    Pointer(Carrier),
}

/// The class that carries a pointer.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    /// Any `java.nio.Buffer`.
    Untyped,
    Bytes,
    Ints,
    Longs,
    /// GlueGen's `PointerBuffer`.
    Words,
}

pub fn methods() -> &'static [Method] {
    static METHODS: LazyLock<Vec<Method>> = LazyLock::new(|| {
        let parse = |[interface, name, form]: [&'static str; 3]| {
            let optional = form.ends_with(" optional");
            let form = match form.trim_end_matches(" optional") {
                "direct" => Form::Direct,
                "any" => Form::Any,
                "bytes" => Form::Bytes,
                "by_hand" => Form::ByHand,
                "address" => Form::Address,
                _ => panic!("unknown form `{form}` for {name}"),
            };
            Method { function: table::function(name), interface, form, optional }
        };
        super::rows(include_str!("../../table/jocl_functions.txt")).map(parse).collect()
    });
    &METHODS
}

impl Method {
    /// The C parameters that the Java method has. A listener stands for a callback and its user data.
    pub fn params(&self) -> Vec<(CParam, Passed)> {
        let implied = |param: &CParam| match (param.role, &param.shape) {
            (Role::Notify(_), Shape::Value(_)) => true,
            (Role::List(_), Shape::Value(_)) => self.function.name == "clCreateContext",
            _ => false,
        };
        let params = self.function.c_params().into_iter().filter(|param| !implied(param));
        params.map(|param| (self.passed(&param), param)).map(|(passed, param)| (param, passed)).collect()
    }

    fn passed(&self, param: &CParam) -> Passed {
        match param.shape {
            Shape::Value(Type::Uint | Type::Int) => Passed::Int,
            Shape::Value(Type::Address) | Shape::Host => Passed::Pointer(Carrier::Untyped),
            Shape::Value(_) => Passed::Long,
            Shape::Text if self.form == Form::Bytes => Passed::Pointer(Carrier::Bytes),
            Shape::Text => Passed::String,
            Shape::Array { .. } if param.name == "strings" => Passed::Strings,
            Shape::Array { element, .. } => match element {
                Type::Format => Passed::Struct("CLImageFormatImpl"),
                Type::Desc => Passed::Struct("CLImageDescImpl"),
                Type::Void => Passed::Pointer(Carrier::Untyped),
                Type::Uint | Type::Int => Passed::Pointer(Carrier::Ints),
                Type::Bits => Passed::Pointer(Carrier::Longs),
                Type::Handle(_) | Type::Size | Type::Opaque | Type::Address => Passed::Pointer(Carrier::Words),
            },
            Shape::Callback(kind) => Passed::Listener(match kind {
                Notification::Context => "CLErrorHandler",
                Notification::Program => "BuildProgramCallback",
                Notification::Event => "CLEventCallback",
                Notification::Destructor => "CLMemObjectDestructorCallback",
            }),
        }
    }

    pub fn level(&self) -> Level {
        match self.interface {
            "CL12" => Level::V12,
            "CL20" => Level::V20,
            _ => Level::V11,
        }
    }

    /// Whether its Java body and its native both derive from the row.
    pub fn is_dispatched(&self) -> bool {
        !matches!(self.form, Form::ByHand | Form::Address)
    }

    pub fn native_name(&self) -> String {
        format!("dispatch_{}{}", self.function.name, u8::from(self.takes_heap_memory()))
    }

    /// The Java types and the names of the native's parameters, which are JogAmp's. The last is the function's address.
    pub fn native_params(&self) -> Vec<(&'static str, String)> {
        let mut params = Vec::new();
        for (CParam { name, .. }, passed) in self.params() {
            match passed {
                Passed::Pointer(_) => {
                    params.extend([("Object", name.clone()), ("int", format!("{name}_offset"))]);
                    params.extend(self.takes_heap_memory().then(|| ("boolean", format!("{name}_is_direct"))));
                }
                Passed::Struct(_) => params.push(("ByteBuffer", name)),
                _ => params.push((passed.java_type(), name)),
            }
        }
        params.push(("long", "function".to_owned()));
        params
    }

    pub fn takes_heap_memory(&self) -> bool {
        matches!(self.form, Form::Any | Form::Bytes)
    }

    pub fn overloads(&self) -> &'static [Overload] {
        if self.form == Form::Address {
            &[]
        } else if self.takes_heap_memory() && self.params().iter().any(|(_, passed)| passed.array().is_some()) {
            &[Overload::Buffers, Overload::Arrays]
        } else {
            &[Overload::Buffers]
        }
    }

    pub fn java_result(&self) -> &'static str {
        match self.function.returns {
            Returns::Status => "int",
            Returns::Handle(_) => "long",
            Returns::Address => "ByteBuffer",
            Returns::Void => "void",
        }
    }

    /// `int clFlush(long queue)`
    pub fn java_signature(&self, overload: Overload) -> String {
        let params = join(self.params().iter().map(|(CParam { name, .. }, passed)| match passed.array() {
            Some(array) if overload == Overload::Arrays => format!("{array} {name}, int {name}_offset"),
            _ => format!("{} {name}", passed.java_type()),
        }));
        format!("{} {}({params})", self.java_result(), self.function.name)
    }
}

impl Passed {
    pub fn java_type(self) -> &'static str {
        match self {
            Passed::Int => "int",
            Passed::Long => "long",
            Passed::String => "String",
            Passed::Strings => "String[]",
            Passed::Struct(class) | Passed::Listener(class) => class,
            Passed::Pointer(Carrier::Untyped) => "Buffer",
            Passed::Pointer(Carrier::Bytes) => "ByteBuffer",
            Passed::Pointer(Carrier::Ints) => "IntBuffer",
            Passed::Pointer(Carrier::Longs) => "LongBuffer",
            Passed::Pointer(Carrier::Words) => "PointerBuffer",
        }
    }

    /// The array type that stands for it in [`Overload::Arrays`].
    pub fn array(self) -> Option<&'static str> {
        match self {
            Passed::Pointer(Carrier::Bytes) => Some("byte[]"),
            Passed::Pointer(Carrier::Ints) => Some("int[]"),
            Passed::Pointer(Carrier::Longs) => Some("long[]"),
            _ => None,
        }
    }
}

impl Carrier {
    pub fn element_size(self) -> Option<usize> {
        match self {
            Carrier::Untyped => None,
            Carrier::Bytes => Some(1),
            Carrier::Ints => Some(4),
            Carrier::Longs | Carrier::Words => Some(8),
        }
    }
}

impl Level {
    pub const ALL: [Level; 3] = [Level::V11, Level::V12, Level::V20];

    /// How the names of its classes end.
    pub fn digits(self) -> &'static str {
        match self {
            Level::V11 => "11",
            Level::V12 => "12",
            Level::V20 => "20",
        }
    }

    /// The class of our jar that declares the natives which this version adds.
    pub fn declaring_class(self) -> &'static str {
        match self {
            Level::V11 => "CLAbstractImpl",
            Level::V12 => "CLImpl12",
            Level::V20 => "CLImpl20",
        }
    }
}
