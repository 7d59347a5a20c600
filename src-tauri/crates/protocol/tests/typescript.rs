//! Keeps the window's TypeScript types and calls equal to the Rust ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};
use waymark_protocol::*;

const REGENERATE: &str = "WAYMARK_WRITE_TYPES=1 cargo test -p waymark-protocol --test typescript";

/// Reads the shell's table for its signatures alone, so the shell need not be built.
macro_rules! commands {
    ($(with $subject:ident {
        $($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),*) $(-> $reply:ty)? = $body:expr;)*
    })*) => {
        pub fn all(types: &mut Declarations) -> Vec<Command> {
            vec![$($(Command {
                name: stringify!($name),
                doc: concat!($($doc),*),
                args: vec![$((camel_case(stringify!($arg)), types.name::<$type>())),*],
                reply: types.name::<Reply<$($reply)?>>(),
            }),*),*]
        }
    };
}

#[path = "../../../src/commands/table.rs"]
mod table;

type Reply<T = ()> = T;

// TypeScript has these already.
#[derive(TS)]
struct File;
#[derive(TS)]
struct Channel<T>(#[allow(dead_code)] T);
#[derive(TS)]
struct Partial<T>(#[allow(dead_code)] T);
const BUILT_IN: [&str; 3] = ["File", "Channel", "Partial"];

struct Command {
    name: &'static str,
    doc: &'static str,
    /// Names and types.
    args: Vec<(String, String)>,
    reply: String,
}

impl Command {
    fn typescript(&self) -> String {
        let Self { name, doc, args, reply } = self;
        let doc = if doc.is_empty() { String::new() } else { format!("  /**{doc} */\n") };
        let typed: Vec<_> = args.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let names: Vec<_> = args.iter().map(|(name, _)| name.as_str()).collect();
        let call = match args.as_slice() {
            [] => format!("call<{reply}>({name:?})"),
            [(file, kind)] if kind == "File" => format!("send<{reply}>({name:?}, {file})"),
            _ => format!("call<{reply}>({name:?}, {{ {} }})", names.join(", ")),
        };
        format!("{doc}  {}: ({}) => {call},\n", camel_case(name), typed.join(", "))
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// Collects the declaration of every named type that it is shown, and of all that those mention.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::visit_generics(self);
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

fn typescript() -> String {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    let calls: String = table::all(&mut types).iter().map(Command::typescript).collect();
    types.by_name.retain(|name, _| !BUILT_IN.contains(&name.as_str()));
    let body = types.by_name.into_values().collect::<Vec<_>>().join("\n");
    let lines: Vec<_> = body.lines().map(str::trim_end).collect();
    let limits = serde_json::to_string(&Limits::default()).unwrap();
    format!(
        "// Generated from waymark-protocol and the shell's table of commands by:\n// {REGENERATE}\n\n\
         import type {{ Channel }} from \"@tauri-apps/api/core\";\nimport {{ call, send }} from \"../call\";\n\n{}\n\n\
         export const DEFAULT_LIMITS: Limits = {limits};\nexport const DEFAULT_PARALLEL_RUNS = {DEFAULT_PARALLEL_RUNS};\n\
         export const DEFAULT_IDLE_MINUTES = {DEFAULT_IDLE_MINUTES};\n\n\
         export const engine = {{\n{calls}}};\n",
        lines.join("\n")
    )
}

#[test]
fn the_committed_types_match_the_protocol() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/src/api/generated/protocol.ts");
    if env::var_os("WAYMARK_WRITE_TYPES").is_some() {
        fs::write(&file, typescript()).unwrap();
    }
    let committed = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    assert!(committed == typescript(), "{} is out of date. Run: {REGENERATE}", file.display());
}
