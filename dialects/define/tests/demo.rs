//! A small dialect that uses every part of the kit.

use pretty_assertions::assert_eq;
use shale_define::{stock::arith, *};

keywords! {
    pub enum Rounding { Up = "up", Down = "down" }
}

attribute! {
    /// A closed range.
    pub struct Span = "demo.span" {
        parameters { low: i64, high: i64 }
        syntax "`<` $low `to` $high `>`"
    }

    fn verify() -> Result<(), String> {
        if low <= high { Ok(()) } else { Err("is empty".into()) }
    }
}

data_type! {
    /// Holds one value.
    pub struct Cell = "demo.cell" {
        parameters { content: Type<'c>, shared: bool, owner: Option<Symbol<'c>> }
        syntax "`<` $shared $content (`in` $owner)? `>`"
    }

    fn alias() -> Option<String> {
        owner.map(|owner| format!("{}_cell", owner.name()))
    }
}

op! {
    pub struct Number = "demo.number" {
        attributes { value: Attribute<'c> }
        results { result: Type = value.ty().ok_or("needs a number")? }
        traits { PURE, CONSTANT }
        syntax "$value"
    }

    fn fold(self, _: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        Some(Folded::Constant(self.value()))
    }

    /// Adds two integers.
    pub struct Add = "demo.add" {
        operands {
            /// The first term.
            lhs: Integer,
            rhs: Integer = lhs,
        }
        attributes { rounding: Option<Rounding>, within: Option<Span<'c>> }
        results { sum: Integer = lhs }
        traits { PURE, COMMUTATIVE }
        syntax "$lhs `,` $rhs (`round` $rounding)? (`within` $within)? `:` type($lhs)"
    }

    fn fold(self, constants: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        match [0, 1].map(|side| constants[side].and_then(Attribute::as_int)) {
            [Some(lhs), Some(rhs)] => Some(Folded::Constant(Attribute::number(self.sum().ty(), (lhs + rhs) as u64))),
            [_, Some(0)] => Some(Folded::Value(self.lhs())),
            _ => None,
        }
    }

    pub struct Get = "demo.get" {
        operands { cell: Cell }
        attributes { volatile: bool }
        results { value: Type = cell.content() }
        traits { READS }
        syntax "$volatile $cell `:` type($cell)"
    }

    fn effects(self) -> Option<Traits> {
        self.volatile().then_some(Traits::WRITES)
    }

    pub struct Log = "demo.log" {
        operands { level: Maybe<I32>, values: Many<Type> }
        syntax "(`at` $level)? `(` ($values `:` type($values))? `)`"
    }

    fn verify(self) -> Result<()> {
        assert!(self.values().len() != 3, "three is a crowd");
        ensure!(self.values().len() < 3, self, "takes at most two values");
        Ok(())
    }

    pub struct Fork = "demo.fork" {
        operands { which: I32 }
        successors { first, others: Many }
        syntax "$which `,` $first `[` $others `]`"
    }

    pub struct Scope = "demo.scope" {
        attributes { sym_name: SymbolName<'c>, parent: Option<Symbol<'c>> }
        regions { contents }
        traits { SYMBOL_TABLE, ISOLATED, NO_TERMINATOR }
        syntax "$sym_name (`extends` $parent)? $contents"
    }

    pub struct Enter = "demo.enter" {
        attributes { scope: Symbol<'c> }
        syntax "$scope"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        symbols.get::<Scope>(self.scope()).map(drop)
    }
}

static DEMO: Dialect = Dialect {
    name: "demo",
    summary: "For tests.",
    ops: definitions![Number, Add, Get, Log, Fork, Scope, Enter],
    types: definitions![Cell],
    attributes: definitions![Span],
    constant: Some(|builder, value, _| Some(*Number::build(builder, value))),
    inlinable: true,
};

data_type! {
    pub struct Token = "second.token" {}
}

op! {
    pub struct Give = "first.give" {
        results { token: Type = *Token::new(context) }
    }

    pub struct Take = "second.take" {
        operands { token: Token }
        syntax "$token"
    }
}

#[test]
fn a_dialect_that_another_loads_during_a_parse_has_its_ops() {
    static FIRST: Dialect = Dialect { name: "first", ops: definitions![Give], ..Dialect::EMPTY };
    static SECOND: Dialect = Dialect {
        name: "second",
        ops: definitions![Take],
        types: definitions![Token],
        ..Dialect::EMPTY
    };
    let session = Session::new(&[&FIRST, &SECOND]);
    let module =
        Module::parse(session.context(), b"%0 = first.give\nsecond.take %0", "in").unwrap();
    assert!(module.body().last().unwrap().is::<Take>());
}

#[test]
fn an_erased_op_outlives_other_modules_sessions_and_passes() {
    let session = Session::new(&[]);
    let parse = |text: &str| Module::parse(session.context(), text.as_bytes(), "in").unwrap();
    let module = parse("%0 = arith.constant 1 : i32");
    let op = module.only_op().unwrap();
    op.erase();
    drop((module.duplicate(), Session::new(&[])));
    Step::Stock("cse".to_owned()).run(&module).unwrap();
    // This would get the memory of an op that was freed.
    let _other = parse("%0 = ub.poison : i32");
    assert_eq!(op.name(), "arith.constant");
}

#[test]
fn an_op_that_a_pass_puts_back_and_erases_again_is_freed_once() {
    static AGAIN: Pass = Pass {
        name: "again",
        summary: "",
        options: &[],
        run: |module, _| {
            let user = module.only_op().unwrap();
            let erased = user.operand(0).op().unwrap();
            erased.move_before(user);
            [user, erased].into_iter().for_each(Op::erase);
            Ok(())
        },
    };
    let session = Session::new(&[]);
    let parse = |text: &str| Module::parse(session.context(), text.as_bytes(), "in").unwrap();
    let module = parse("%0 = arith.constant 1 : i32\n%1 = arith.addi %0, %0 : i32");
    let op = module.body().ops().next().unwrap();
    op.erase();
    Step::from(&AGAIN).run(&module).unwrap();
    let _other = parse("%0 = ub.poison : i32");
    assert_eq!(op.name(), "arith.constant");
}

fn write(module: &Module, options: PrintOptions) -> Vec<u8> {
    module.write(PrintOptions { bare: true, ..options }).unwrap()
}

/// The text after `steps`, or the first line of the error.
fn run(source: &str, steps: &[Step]) -> String {
    let session = Session::new(&[&DEMO]);
    let result = Module::parse(session.context(), source.as_bytes(), "in").and_then(|module| {
        Pipeline::from_iter(steps.iter().cloned()).run(&module)?;
        Ok(String::from_utf8(write(&module, PrintOptions::default())).unwrap())
    });
    result
        .unwrap_or_else(|error| Diagnostic { related: vec![], ..error }.to_string())
        .trim()
        .to_owned()
}

fn function(parameters: &str, body: &[&str]) -> String {
    format!("func.func @f({parameters}) {{\n  {}\n  return\n}}", body.join("\n  "))
}

const EVERYTHING: &str = r#"!outer_cell = !demo.cell<shared i32 in @outer>
demo.scope @outer extends @other {
  demo.scope @inner {
  } attributes {note = "kept"}
  func.func @f(%arg0: !outer_cell, %arg1: !demo.cell<f32>) {
    %0 = demo.get volatile %arg0 : !outer_cell
    %1 = demo.get %arg1 : !demo.cell<f32>
    %2 = demo.add %0, %0 round up within <-1 to 9> : i32 {extra = #demo.span<1 to 2>}
    demo.log at %0(%1, %2 : f32, i32)
    demo.log ()
    demo.enter @inner
    demo.fork %0, ^bb1(%2 : i32)[^bb2, ^bb1(%0 : i32)]
  ^bb1(%3: i32):  // 2 preds: ^bb0, ^bb0
    return
  ^bb2:  // pred: ^bb0
    return
  }
}"#;

#[test]
fn every_form_reads_back_the_same() {
    assert_eq!(run(EVERYTHING, &[]), EVERYTHING);
    let session = Session::new(&[&DEMO]);
    let module = Module::parse(session.context(), EVERYTHING.as_bytes(), "in").unwrap();
    let plain = PrintOptions::default();
    for options in
        [PrintOptions { generic: true, ..plain }, PrintOptions { bytecode: true, ..plain }]
    {
        let other = Session::new(&[&DEMO]);
        let again = Module::parse(other.context(), &write(&module, options), "in").unwrap();
        assert_eq!(write(&again, plain), write(&module, plain));
    }
}

#[test]
fn builders_derive_types_and_views_read_fields() {
    let session = Session::new(&[&DEMO]);
    let context = session.context();
    let module = Module::new(Location::unknown(context));
    let builder = module.builder();
    let two = arith::i32(&builder, 2);
    let add = Add::build(&builder, two, two, Some(Rounding::Down), Some(Span::new(context, 0, 4)));
    let log = Log::build(&builder, None, &[add.sum(), two]);
    module.verify().unwrap();
    assert_eq!(add.sum().ty(), builder.int(32));
    assert_eq!((add.rounding(), add.within().map(Span::high)), (Some(Rounding::Down), Some(4)));
    assert_eq!((log.level(), &log.values()[..]), (None, &[add.sum(), two][..]));
    // Ops that Rust has not built yet must still parse.
    Module::parse(context, EVERYTHING.as_bytes(), "in").unwrap();
}

#[test]
fn stock_passes_fold_merge_and_remove_by_effects() {
    let cell = "%arg0: !demo.cell<i32>";
    let before = [
        "%a = demo.get %arg0 : !demo.cell<i32>",
        "%b = demo.get %arg0 : !demo.cell<i32>",
        "%unused = demo.get %arg0 : !demo.cell<i32>",
        "%kept = demo.get volatile %arg0 : !demo.cell<i32>",
        "%two = demo.number 2 : i32",
        "%minus = demo.number -2 : i32",
        "%zero = demo.add %two, %minus : i32",
        "%four = demo.add %two, %two : i32",
        "%c = demo.add %zero, %b : i32",
        "demo.log at %four(%a, %c : i32, i32)",
    ];
    let after = [
        "%0 = demo.number 4 : i32",
        "%1 = demo.get %arg0 : !demo.cell<i32>",
        "%2 = demo.get volatile %arg0 : !demo.cell<i32>",
        "demo.log at %0(%1, %1 : i32, i32)",
    ];
    assert_eq!(
        run(&function(cell, &before), &[Step::Stock("canonicalize,cse".into())]),
        function(cell, &after)
    );
}

#[test]
fn an_unused_block_argument_goes_with_its_operands() {
    let source = function(
        "%arg0: i32",
        &["demo.fork %arg0, ^a(%arg0 : i32)[^a(%arg0 : i32)]", "^a(%unused: i32):"],
    );
    assert!(
        run(&source, &[Step::Stock("canonicalize".into())]).contains("demo.fork %arg0, ^bb1[^bb1]")
    );
}

#[test]
fn errors_are_located() {
    for (line, error) in [
        (
            "demo.add %x, %x : f32",
            "in:2:12: error: custom op 'demo.add' needs `lhs` to be an integer, not f32",
        ),
        (
            "demo.add %i, %i round off : i32",
            "in:2:25: error: custom op 'demo.add' expected one of up, down",
        ),
        (
            "demo.add %i, %i within<2 to 1> : i32",
            "in:2:25: error: custom op 'demo.add' demo.span is empty",
        ),
        (
            r#""demo.add"(%i, %i) : (i32, i32) -> i64"#,
            "in:2:3: error: 'demo.add' op needs `sum` to be i32, not i64",
        ),
        (r#""demo.add"(%i) : (i32) -> i32"#, "in:2:3: error: 'demo.add' op cannot have 1 operands"),
        (
            "demo.log (%i, %i, %i, %i : i32, i32, i32, i32)",
            "in:2:3: error: 'demo.log' op takes at most two values",
        ),
        ("demo.log (%i, %i, %i : i32, i32, i32)", "error: internal error: three is a crowd"),
        ("demo.enter @f", "in:2:3: error: 'demo.enter' op names @f, which is not a demo.scope"),
        (
            "demo.fork %i, ^a(%x : f32)[] ^a(%y: i32):",
            "in:2:3: error: 'demo.fork' op passes f32 to successor 0, which takes i32",
        ),
        ("demo.get %x : !demo.box", "in:2:23: error: the demo dialect has no type 'box'"),
    ] {
        assert_eq!(run(&function("%i: i32, %x: f32", &[line]), &[]), error);
    }
}

fn double<'c>(add: Add<'c>, rewriter: &mut Rewriter<'c>) -> Rewrite {
    if add.lhs() != add.rhs() {
        return decline("the terms differ");
    }
    ensure!(add.rounding() != Some(Rounding::Up), add, "rounds up");
    assert!(add.rounding().is_none(), "cannot round");
    let one = arith::bits(rewriter, add.sum().ty(), 1);
    rewriter.replace(add, [arith::apply(rewriter, "arith.shli", &[add.lhs(), one])])
}

static DOUBLE: Pass = Pass {
    name: "double",
    summary: "x + x becomes x << 1",
    options: &[],
    run: |module, _| {
        Patterns::new(module.context())
            .add(double)
            .apply_greedily(module.op(), &mut Rewriter::new(module.context()))
    },
};

#[test]
fn a_pattern_rewrites_declines_or_fails() {
    let apply = |add: &str| {
        run(&function("%arg0: i32, %arg1: i32", &[add, "demo.log (%0 : i32)"]), &[(&DOUBLE).into()])
    };
    assert!(apply("%0 = demo.add %arg0, %arg0 : i32").contains("arith.shli %arg0, %c1_i32"));
    assert!(apply("%0 = demo.add %arg0, %arg1 : i32").contains("demo.add %arg0, %arg1"));
    assert_eq!(
        apply("%0 = demo.add %arg0, %arg0 round up : i32"),
        "in:2:8: error: 'demo.add' op rounds up"
    );
    assert_eq!(
        apply("%0 = demo.add %arg0, %arg0 round down : i32"),
        "in:2:8: error: internal error: cannot round"
    );
}

#[test]
fn the_reference_page_comes_from_the_declarations() {
    let page = DEMO.reference_page();
    for expected in [
        "### `demo.add`\n\nAdds two integers.",
        "| `lhs` | operand | an integer | The first term. |",
        "Traits: pure, commutative, folds.",
        "### `!demo.cell`",
    ] {
        assert!(page.contains(expected), "{expected} is not in {page}");
    }
}
