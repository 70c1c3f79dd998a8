//! A page that shows something false must fail.

use std::fs;

fn holds(page: &str) -> bool {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("examples")).unwrap();
    fs::write(root.path().join("examples/list"), "one\ntwo\nthree\n").unwrap();
    shale_testing::run_page(page, root.path(), root.path(), |_| {}).is_ok()
}

#[test]
fn commands_print_what_is_shown() {
    for (block, is_true) in [
        ("$ cp examples/list \\\n  copy\n$ cat copy\none\ntwo\nthree", true),
        ("$ cat examples/list\none\n...\nth...", true),
        ("$ cat examples/list\none\ntwo", false),
        ("$ cat examples/list\n...\nthree\n...\ntwo", false),
        ("$ echo error: no >&2; false\nerror: no", true),
        ("$ echo error: no\nerror: no", false),
        ("$ false | cat", false),
    ] {
        assert_eq!(holds(&format!("```console\n{block}\n```")), is_true, "{block}");
    }
}

#[test]
fn excerpts_are_in_their_files() {
    assert!(holds("<!-- from examples/list -->\n```\ntwo\nthree\n```"));
    assert!(!holds("<!-- from examples/list -->\n```\none\nthree\n```"));
}
