//! The preprocessor, by the text that it gives.

use pretty_assertions::assert_eq;
use shale_hlsl_source::{Entry, Options, preprocess};

/// The output on one line, without its `#line`s.
fn expand(source: &str) -> String {
    let text =
        preprocess(source, "test.hlsl", &Entry::default(), &Options::default()).unwrap().result;
    let lines = text.lines().filter(|line| !line.starts_with("#line"));
    Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
}

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    assert_eq!(expand("#define a a + b\n#define b a\na b"), "a + a a + b");
    assert_eq!(expand("#define f(x) x + f\nf(f(1))(2)"), "1 + f + f(2)");
}

#[test]
fn a_result_can_take_its_arguments_from_what_follows() {
    assert_eq!(expand("#define twice(x) x x\n#define pick twice\npick(1) pick"), "1 1 twice");
}

#[test]
fn arguments_are_expanded_unless_they_are_quoted_or_pasted() {
    let macros = "#define one 1\n#define quote(x) #x\n#define join(a, b) a ## b\n\
                  #define value(x) quote(x)\n";
    let uses = r#"quote(one "a") value(one) join(one, 2) join(o, ne) join(, x) join(,)"#;
    assert_eq!(expand(&[macros, uses].concat()), r#""one \"a\"" "1" one2 1 x"#);
}

#[test]
fn variadic_macros_keep_their_commas() {
    let source = "#define call(f, ...) f(0, ## __VA_ARGS__)\ncall(a) call(b, (1, 2), 3)";
    assert_eq!(expand(source), "a(0) b(0, (1, 2), 3)");
}

#[test]
fn conditions_nest_and_skip_what_is_not_evaluated() {
    let source = "#define TWO 2\n\
                  #if defined(ONE) && 1 / ONE\n no\n#if garbage ' \n#else\n no\n#endif\n\
                  #elif TWO * 3 == 6 && -1 < 0 && !(-1 < 0u) && !unknown\n yes\n\
                  #else\n no\n#endif";
    assert_eq!(expand(source), "yes");
}

#[test]
fn lines_can_be_renumbered() {
    assert_eq!(expand("__LINE__\n#line 70 \"x\"\n\n__LINE__ __FILE__"), "1 71 \"x\"");
}

#[test]
fn tokens_that_would_fuse_stay_apart() {
    assert_eq!(expand("#define minus -\n-minus 1"), "- - 1");
}

#[test]
fn the_rest_of_the_arguments_can_have_a_name() {
    assert_eq!(expand("#define call(f, rest...) f(rest) #rest\ncall(a, 1, 2)"), "a(1, 2) \"1, 2\"");
}

#[test]
fn a_macro_can_be_put_aside() {
    let source = "#define a 1\n#pragma push_macro(\"a\")\n_Pragma(\"push_macro(\\\"b\\\")\")\n\
                  #undef a\n#define b 2\na b\n\
                  #pragma pop_macro(\"a\")\n#pragma pop_macro(\"b\")\na b";
    assert_eq!(expand(source), "a 2 1 b");
}

#[test]
fn a_condition_can_ask_for_a_file() {
    let source = "#if defined(__has_include) && __has_include(\"tests/program.hlsl\")\nfound\n#endif\n\
                  #if __has_include(<no/such.h>) || __has_feature(modules)\nno\n#endif";
    assert_eq!(expand(source), "found");
}
