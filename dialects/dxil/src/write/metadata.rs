//! `dx.version`, `dx.shaderModel`, `dx.resources` and `dx.entryPoints`.

use super::spelling::{global, quoted};
use crate::{Class, EntryPoint, Kind, Resource, Stage};

/// The tags in a resource's list of properties.
const ELEMENT_TYPE: u32 = 0;
const STRIDE: u32 = 1;

/// The tags in an entry point's list of properties.
const SHADER_FLAGS: u32 = 0;
const THREADS: u32 = 4;
const SHADER_KIND: u32 = 8;

const FORCE_EARLY_DEPTH_STENCIL: u64 = 8;

pub struct Profile {
    /// The last part of the triple.
    pub environment: &'static str,
    /// As in `cs_6_6`.
    prefix: &'static str,
}

impl Profile {
    /// A module that has not exactly one entry point is a library.
    pub fn of(entry_points: &[EntryPoint]) -> Self {
        match entry_points {
            [only] => Self { environment: only.stage().word(), prefix: codes(only.stage()).0 },
            _ => Self { environment: "library", prefix: "lib" },
        }
    }
}

/// The prefix of a stage's profiles, and its shader kind.
fn codes(stage: Stage) -> (&'static str, u32) {
    match stage {
        Stage::Pixel => ("ps", 0),
        Stage::Vertex => ("vs", 1),
        Stage::Compute => ("cs", 5),
    }
}

fn int(number: u32) -> String {
    format!("i32 {}", number as i32)
}

fn flag(is_set: bool) -> String {
    format!("i1 {is_set}")
}

fn text(bytes: &[u8]) -> String {
    format!("!{}", quoted(bytes))
}

const NULL: &str = "null";

#[derive(Default)]
struct Nodes(Vec<String>);

impl Nodes {
    /// Gives a reference to the new node, or null for an empty one.
    fn add(&mut self, items: impl IntoIterator<Item = String>) -> String {
        let items = Vec::from_iter(items);
        if items.is_empty() {
            return NULL.to_owned();
        }
        let name = format!("!{}", self.0.len());
        self.0.push(format!("{name} = !{{{}}}\n", items.join(", ")));
        name
    }

    fn resource(&mut self, id: u32, resource: Resource) -> String {
        let (symbol, kind) = (resource.sym_name().0, resource.kind());
        let common = [
            int(id),
            format!("ptr {}", global(symbol)),
            text(symbol.bytes()),
            int(resource.space()),
            int(resource.register()),
            int(if resource.count() == 0 { u32::MAX } else { resource.count() }),
        ];
        let own = match resource.class() {
            Class::Srv => vec![int(kind.code()), int(0)],
            Class::Uav => {
                let flags = [resource.coherent(), resource.counter(), resource.ordered()];
                [int(kind.code())].into_iter().chain(flags.map(flag)).collect()
            }
            Class::Cbv => vec![int(resource.bytes().unwrap_or(0))],
            Class::Sampler => vec![int(resource.comparison().into())],
        };
        let element = resource.component().map(|it| [ELEMENT_TYPE, it.stored().code()]);
        let stride = resource.bytes().filter(|_| kind == Kind::Structured).map(|it| [STRIDE, it]);
        let properties = self.add(element.or(stride).into_iter().flatten().map(int));
        self.add(common.into_iter().chain(own).chain([properties]))
    }

    fn resources(&mut self, resources: &[Resource]) -> String {
        let list = |&class| {
            let members = resources.iter().filter(|it| it.class() == class).zip(0..);
            let records = Vec::from_iter(members.map(|(&it, id)| self.resource(id, it)));
            self.add(records)
        };
        let lists = Vec::from_iter(Class::ALL.iter().filter(|_| !resources.is_empty()).map(list));
        self.add(lists)
    }

    /// In a library the resources have a record of their own, and each entry point names its stage.
    fn entry_point(&mut self, entry: EntryPoint, resources: Option<&str>) -> String {
        let mut properties = Vec::new();
        if resources.is_none() {
            properties.extend([SHADER_KIND, codes(entry.stage()).1].map(int));
        }
        if entry.early_tests() {
            properties.extend([int(SHADER_FLAGS), format!("i64 {FORCE_EARLY_DEPTH_STENCIL}")]);
        }
        if entry.stage() == Stage::Compute {
            properties.extend([int(THREADS), self.add(entry.threads().into_iter().map(int))]);
        }
        let (function, properties) = (entry.function(), self.add(properties));
        self.add([
            format!("ptr {}", global(function)),
            text(function.bytes()),
            NULL.to_owned(),
            resources.unwrap_or(NULL).to_owned(),
            properties,
        ])
    }
}

pub fn write(
    minor: u32,
    profile: &Profile,
    entry_points: &[EntryPoint],
    resources: &[Resource],
) -> String {
    let mut nodes = Nodes::default();
    let version = nodes.add([int(1), int(minor)]);
    let model = nodes.add([text(profile.prefix.as_bytes()), int(6), int(minor)]);
    let resources = nodes.resources(resources);
    let entry_points = match entry_points {
        &[only] => nodes.entry_point(only, Some(&resources)),
        all => {
            let library = nodes.add([NULL, "!\"\"", NULL, &resources, NULL].map(str::to_owned));
            all.iter().fold(library, |list, &it| list + ", " + &nodes.entry_point(it, None))
        }
    };
    let named = [
        ("version", version),
        ("shaderModel", model),
        ("resources", resources),
        ("entryPoints", entry_points),
    ];
    let named = named.iter().filter(|(_, list)| list != NULL);
    let named = String::from_iter(named.map(|(name, list)| format!("!dx.{name} = !{{{list}}}\n")));
    format!("{named}\n{}", nodes.0.concat())
}
