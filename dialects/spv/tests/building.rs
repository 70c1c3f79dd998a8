//! Builds modules through the Rust API, as a lowering does, and has spirv-val judge them.

use pretty_assertions::assert_eq;
use shale_define::{Builder, Edge, Float, Location, Module, PrintOptions, Session, Symbol};
use shale_spv::spirv::{
    BuiltIn, Decoration, ExecutionMode, ExecutionModel, GlslStd450Op, LoopControl, MemoryAccess,
    Op, StorageClass,
};
use shale_spv::{self as spv, Annotations, ConstantValue, Member, Target, operands};

/// A compute shader that adds up the square roots along a linked list.
fn linked_list(root: &Module) {
    let cx = root.context();
    let module = spv::Module::create(&root.builder(), spv::Version::LATEST);
    let top = module.builder();
    let (bool, u32, u64, f32) = (top.int(1), top.int(32), top.int(64), top.float(Float::F32));
    let member = |name: &str, ty, offset: u32| {
        Member::new(ty, Annotations::named(cx, name).with((Decoration::Offset, offset)))
    };

    let node = Symbol::new(cx, "Node");
    let link =
        spv::PointerType::new(StorageClass::PhysicalStorageBuffer, spv::StructType::new(node));
    spv::Struct::build(
        &top,
        node,
        &[member("next", *link, 0), member("weight", f32, 8)],
        &Annotations::named(cx, "Node"),
    );
    let members = [member("head", *link, 0), member("sum", f32, 8)];
    let list = spv::Struct::build(
        &top,
        Symbol::new(cx, "List"),
        &members,
        &Annotations::named(cx, "List").with(Decoration::Block),
    );
    let buffer = spv::Global::variable(
        &top,
        Symbol::new(cx, "list"),
        spv::PointerType::new(StorageClass::StorageBuffer, list.ty()),
        None,
    );
    Annotations::named(cx, "list")
        .with((Decoration::DescriptorSet, 0))
        .with((Decoration::Binding, 1))
        .apply(buffer);
    let unused = spv::Global::variable(
        &top,
        Symbol::new(cx, "_index"),
        spv::PointerType::new(StorageClass::Input, u32),
        None,
    );
    spv::decorate(unused, (Decoration::BuiltIn, BuiltIn::LocalInvocationIndex));

    let main = spv::Function::build(&top, Symbol::new(cx, "main"), &[], None);
    spv::set_name(main, "main");
    module.declare(Op::EntryPoint, &operands![ExecutionModel::GLCompute, main.symbol(), "main"]);
    module.declare(Op::ExecutionMode, &operands![main.symbol(), ExecutionMode::LocalSize, 1, 1, 1]);

    let mut labels = spv::Labels::new(main);
    let [exit, header, body] = ["exit", "loop", "body"].map(|hint| labels.add_block(hint));
    let (at, sum) =
        (header.add_argument(*link, top.location()), header.add_argument(f32, top.location()));
    spv::annotate(sum, |it| *it = Annotations::named(cx, "sum"));

    let b = &Builder::at_end(main.body(), top.location());
    let chain = |base, class, index, ty| {
        let index = spv::constant(b, ConstantValue::u32(cx, index));
        spv::compute(b, Op::AccessChain, spv::PointerType::new(class, ty), [base, index])
    };
    let head = spv::compute(
        b,
        Op::Load,
        link,
        [chain(buffer.value(b), StorageClass::StorageBuffer, 0, *link)],
    );
    spv::branch(b, Edge::new(header, [head, spv::constant(b, ConstantValue::float(f32, 0.0))]));

    b.move_to_end(header);
    let address = spv::compute(b, Op::ConvertPtrToU, u64, [at]);
    let more = spv::compute(
        b,
        Op::INotEqual,
        bool,
        [address, spv::constant(b, ConstantValue::int(u64, 0))],
    );
    let merge = labels.repetition(exit, body).with_control([LoopControl::DONT_UNROLL]);
    spv::branch_conditional(b, more, body, exit).set_merge(merge);

    b.move_to_end(body);
    let load = |index, ty| {
        let pointer = chain(at, StorageClass::PhysicalStorageBuffer, index, ty);
        spv::compute(b, Op::Load, ty, operands![pointer, MemoryAccess::ALIGNED, 8])
    };
    let root = spv::compute(b, GlslStd450Op::Sqrt, f32, [load(1, f32)]);
    let add = spv::FAdd::build(b, f32, [sum, root]);
    spv::decorate(add, Decoration::NoContraction);
    spv::branch(b, Edge::new(header, [load(0, *link), add.value()]));

    b.move_to_end(exit);
    spv::emit(
        b,
        Op::Store,
        None,
        [chain(buffer.value(b), StorageClass::StorageBuffer, 1, f32), sum],
    );
    spv::emit(b, Op::Return, None, operands![]);
}

fn lines_with(text: &str, words: &[&str]) -> Vec<String> {
    text.lines()
        .filter(|line| words.iter().any(|word| line.contains(word)))
        .map(|line| line.trim().to_owned())
        .collect()
}

#[test]
fn a_built_module_is_valid_for_every_target() {
    for &target in Target::ALL {
        let session = Session::new(&[&spv::DIALECT]);
        let root = Module::new(Location::unknown(session.context()));
        linked_list(&root);
        root.verify().unwrap();
        let module = spv::Module::only_in(&root).unwrap();
        spv::deduce(module, target).unwrap();
        root.verify().unwrap();
        let words = spv::write(module).unwrap();
        if shale_testing::has_recent_vulkan_tools() || target < Target::Vulkan1_4 {
            assert_eq!(shale_testing::validate(&words, target.word()), Ok(()), "{target}");
        }
    }
}

#[test]
fn the_target_decides_extensions_and_interfaces() {
    let declared = |target| {
        let session = Session::new(&[&spv::DIALECT]);
        let root = Module::new(Location::unknown(session.context()));
        linked_list(&root);
        spv::deduce(spv::Module::only_in(&root).unwrap(), target).unwrap();
        let text = root.write(PrintOptions::default()).unwrap();
        lines_with(
            str::from_utf8(&text).unwrap(),
            &["spv.module", "Capability", "Extension", "MemoryModel", "EntryPoint"],
        )
    };
    assert_eq!(
        declared(Target::Vulkan1_0),
        [
            "spv.module v1.0 {",
            "spv.Capability Shader",
            "spv.Capability Int64",
            "spv.Capability PhysicalStorageBufferAddresses",
            "spv.Extension \"SPV_KHR_physical_storage_buffer\"",
            "spv.Extension \"SPV_KHR_storage_buffer_storage_class\"",
            "spv.MemoryModel PhysicalStorageBuffer64, GLSL450",
            "spv.EntryPoint GLCompute, @main, \"main\"",
        ]
    );
    assert_eq!(
        declared(Target::Vulkan1_2),
        [
            "spv.module v1.5 {",
            "spv.Capability Shader",
            "spv.Capability Int64",
            "spv.Capability PhysicalStorageBufferAddresses",
            "spv.MemoryModel PhysicalStorageBuffer64, GLSL450",
            "spv.EntryPoint GLCompute, @main, \"main\", @list",
        ]
    );
}

#[test]
fn views_give_back_what_was_built() {
    let session = Session::new(&[&spv::DIALECT]);
    let root = Module::new(Location::unknown(session.context()));
    linked_list(&root);
    let ops = root.op().descendants();
    let add: spv::FAdd = ops.iter().find_map(|op| op.cast()).unwrap();
    assert!(Annotations::of(add).has(Decoration::NoContraction));
    assert_eq!(Annotations::of_value(add.lhs()).name, Some(&b"sum"[..]));

    let sqrt: spv::gl::Sqrt = add.rhs().defined_by().unwrap();
    let load: spv::Load = sqrt.operand(0).defined_by().unwrap();
    assert_eq!(load.operands()[..], operands![load.pointer(), MemoryAccess::ALIGNED, 8]);
    let pointer: spv::PointerType = load.pointer().ty().cast().unwrap();
    assert_eq!(
        (pointer.storage_class(), pointer.pointee()),
        (StorageClass::PhysicalStorageBuffer, add.value().ty())
    );
}
