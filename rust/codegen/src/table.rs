//! The rows of `table/entry_points.txt`, whose header explains them.

use std::sync::LazyLock;

/// One OpenCL function.
#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub since: Since,
    pub params: Vec<Param>,
    pub returns: Returns,
    flags: Vec<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Since {
    Version(u8, u8),
    Extension(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Returns {
    Status,
    Handle(Kind),
    Address,
    Void,
}

/// A parameter as the table has it. One may stand for several of C's: see [`Function::c_params`].
#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Value(Type),
    Blocking,
    In(Type, &'static str),
    Out(Type, &'static str),
    List(Type),
    Found(Type),
    Properties(Type),
    Xyz,
    Info,
    Text,
    Waits,
    Done,
    Errcode,
    Host,
    Notify(Notification),
}

/// The type of a value, or of an array's elements.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    Handle(Kind),
    Uint,
    Int,
    Bits,
    Size,
    Opaque,
    Address,
    /// Untyped bytes.
    Void,
    Format,
    Desc,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Platform,
    Device,
    Context,
    Queue,
    Mem,
    Program,
    Kernel,
    Event,
    Sampler,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notification {
    Context,
    Program,
    Event,
    Destructor,
}

impl Function {
    pub fn has_flag(&self, flag: &str) -> bool {
        assert!(FLAGS.contains(&flag), "no flag {flag}");
        self.flags.contains(&flag)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.params.iter().any(|param| param.role == role)
    }
}

/// Every row, in the table's order.
pub fn functions() -> &'static [Function] {
    static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
        let text = include_str!("../table/entry_points.txt").replace("\r\n", "\n").replace("\n ", " ").leak();
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(parse_row).collect()
    });
    &FUNCTIONS
}

/// The row of that name.
pub fn function(name: &str) -> &'static Function {
    functions().iter().find(|function| function.name == name).unwrap_or_else(|| panic!("the table lacks {name}"))
}

const FLAGS: [&str; 5] = ["managed", "blocks", "signals", "builds", "core"];

fn split(text: &'static str, at: char) -> (&'static str, &'static str) {
    text.split_once(at).unwrap_or_else(|| panic!("expected `{at}` in `{text}`"))
}

fn parse_row(row: &'static str) -> Function {
    let (since, rest) = split(row, ' ');
    let (name, rest) = split(rest, '(');
    let (params, rest) = split(rest, ')');
    let (returns, flags) = match rest.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["->", result, flags @ ..] => (parse_result(result), flags.to_vec()),
        flags => (Returns::Status, flags.to_vec()),
    };
    assert!(flags.iter().all(|flag| FLAGS.contains(flag)), "unknown flag in `{row}`");
    let since = match since.as_bytes() {
        [major, b'.', minor] => Since::Version(major - b'0', minor - b'0'),
        _ => Since::Extension(since),
    };
    let params = params.split(',').map(str::trim).filter(|param| !param.is_empty()).map(parse_param).collect();
    Function { name, since, params, returns, flags }
}

fn parse_result(text: &str) -> Returns {
    match parse_type(text) {
        Type::Handle(kind) => Returns::Handle(kind),
        Type::Address => Returns::Address,
        Type::Void => Returns::Void,
        _ => panic!("a function cannot return `{text}`"),
    }
}

fn parse_param(text: &'static str) -> Param {
    let (role, name) = text.split_once(' ').map_or((text, None), |(role, name)| (role, Some(name)));
    let words: Vec<_> = role.split(['<', '>', '[', ']']).filter(|word| !word.is_empty()).collect();
    let role = match words[..] {
        ["in", element, count] => Role::In(parse_type(element), count),
        ["out", element, count] => Role::Out(parse_type(element), count),
        ["list", element] => Role::List(parse_type(element)),
        ["found", element] => Role::Found(parse_type(element)),
        ["properties", element] => Role::Properties(parse_type(element)),
        ["notify", "context"] => Role::Notify(Notification::Context),
        ["notify", "program"] => Role::Notify(Notification::Program),
        ["notify", "event"] => Role::Notify(Notification::Event),
        ["notify", "destructor"] => Role::Notify(Notification::Destructor),
        ["blocking"] => Role::Blocking,
        ["xyz"] => Role::Xyz,
        ["info"] => Role::Info,
        ["text"] => Role::Text,
        ["waits"] => Role::Waits,
        ["done"] => Role::Done,
        ["errcode"] => Role::Errcode,
        ["host"] => Role::Host,
        [value] => Role::Value(parse_type(value)),
        _ => panic!("unknown role in `{text}`"),
    };
    Param { name: name.unwrap_or(words[0]), role }
}

fn parse_type(word: &str) -> Type {
    match word {
        "platform" => Type::Handle(Kind::Platform),
        "device" => Type::Handle(Kind::Device),
        "context" => Type::Handle(Kind::Context),
        "queue" => Type::Handle(Kind::Queue),
        "mem" => Type::Handle(Kind::Mem),
        "program" => Type::Handle(Kind::Program),
        "kernel" => Type::Handle(Kind::Kernel),
        "event" => Type::Handle(Kind::Event),
        "sampler" => Type::Handle(Kind::Sampler),
        "uint" => Type::Uint,
        "int" => Type::Int,
        "bits" => Type::Bits,
        "size" => Type::Size,
        "opaque" => Type::Opaque,
        "address" => Type::Address,
        "void" => Type::Void,
        "format" => Type::Format,
        "desc" => Type::Desc,
        _ => panic!("unknown type `{word}`"),
    }
}
