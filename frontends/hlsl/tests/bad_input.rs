//! No input may overflow the stack, hang, panic or give IR that does not verify.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use shale_define::Session;
use shale_hlsl_source::{Entry, Options, import};

/// The first error, on a stack as large as a main thread's.
fn first_error(source: String) -> Option<String> {
    let compile = move || {
        let session = Session::new(&[&shale_hlsl::DIALECT]);
        let options = Options { enable_16bit_types: true, ..Options::default() };
        import(session.context(), &source, "test.hlsl", &Entry::default(), &options)
            .err()
            .map(|error| error.message)
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(compile).unwrap().join().unwrap()
}

fn in_main(code: String) -> String {
    format!("int f(int x) {{ return x; }} void main() {{ int a; {code} }}")
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), inner.to_owned(), close.repeat(depth)].concat()
}

/// `first`, and then `next` with `@` as each number and `~` as the one before.
fn series(first: &str, next: &str, count: usize) -> String {
    let line = |n: usize| next.replace('@', &n.to_string()).replace('~', &(n - 1).to_string());
    [first.to_owned()].into_iter().chain((1..=count).map(line)).collect()
}

const NESTS: &[[&str; 4]] = &[
    ["(", "a", ")", ";"],
    ["- ", "a", "", ";"],
    ["a = ", "a", "", ";"],
    ["a ? a : ", "a", "", ";"],
    ["f(", "a", ")", ";"],
    ["mad(1, 2, ", "a", ")", ";"],
    ["(int)", "a", "", ";"],
    ["", "a", ".x", ";"],
    ["{", "", "}", ""],
    ["if (a) ", ";", "", ""],
    ["for (; a; ) {", "", "}", ""],
    ["switch (a) { case 1: ", "", "}", ""],
];

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_past_it() {
    for [open, inner, close, end] in NESTS {
        let error = |depth| first_error(in_main(nested(open, inner, close, depth) + end));
        assert_eq!(error(120), None, "{open}{close}");
        assert!(error(100_000).unwrap().contains("nests more than"), "{open}{close}");
    }
}

#[test]
fn long_chains_need_no_nesting() {
    assert_eq!(first_error(in_main(format!("a = a{};", " + a".repeat(20_000)))), None);
    assert_eq!(first_error(in_main("if (a) a++; else ".repeat(5_000) + ";")), None);
}

#[test]
fn what_grows_without_bound_is_refused() {
    let cases = [
        (series("#define m0 x\n", "#define m@ m~ m~\n", 40) + "m40", "macros expand to more"),
        (format!("#define m(x) x\n{}", nested("m(", "", ")", 1000)), "macro arguments nest"),
        (nested("namespace n {", "", "}", 10_000), "nests more than"),
        (nested("struct S {", "", "};", 10_000), "nests more than"),
        (nested("vector<", "int", ">", 10_000) + " x;", "nests more than"),
        (series("typedef int t0;", "typedef t~ t@[1];", 100), "can nest at most"),
        (series("struct s0 {};", "struct s@ { s~ a, b; };", 60), "can have at most"),
        ("static float x[65536][65536];".into(), "can have at most"),
        ("static float x[1 << 24] = (float[1 << 24])1;".into(), "take more than"),
        ("template <int N> struct S { S<N + 1> s; }; S<0> s;".into(), "templates nest"),
        ("template <int N> void f() { f<N + 1>(); } void main() { f<0>(); }".into(), "instances"),
        (
            series("int f0();", "int f@(int x = f~() + f~());", 40) + "static int y = f40();",
            "steps",
        ),
        ("int f(int x = f()); static int y = f();".into(), "nests more than"),
    ];
    for (source, reason) in cases {
        let error = first_error(source.clone()).unwrap();
        assert!(error.contains(reason), "{source:.80}: {error}");
    }
}

/// Uses most of the language.
const PROGRAM: &str = include_str!("program.hlsl");

#[test]
fn the_program_to_damage_is_right() {
    assert_eq!(first_error(PROGRAM.into()), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_programs_get_errors_of_the_source(edits in prop::collection::vec(any::<(Index, Index)>(), 1..3)) {
        let mut pieces = Vec::from_iter(PROGRAM.split_inclusive(|it: char| !it.is_alphanumeric()));
        for (to, from) in edits {
            let (to, from) = (to.index(pieces.len()), from.index(pieces.len()));
            pieces[to] = pieces[from];
        }
        let error = first_error(pieces.concat()).unwrap_or_default();
        prop_assert!(!error.contains("' op "), "{error}");
    }
}
