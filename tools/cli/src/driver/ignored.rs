//! DXC's flags that Shale does not act on.

use std::ffi::OsStr;

/// Those that change nothing in a SPIR-V module, or only allow what Shale does or need not do.
#[rustfmt::skip]
pub(super) const HARMLESS: [&str; 30] = [
    "Gfa", "Gfp", "Ges", "Qembed_debug", "Qsource_in_debug_module", "Qstrip_debug", "Qstrip_priv",
    "Qstrip_reflect", "Qstrip_rootsignature", "Qunused-arguments", "Vd", "Zs", "Zsb", "Zss",
    "all-resources-bound", "all_resources_bound", "fdiagnostics-show-option",
    "fdisable-loc-tracking", "ffinite-math-only", "fno-diagnostics-show-option",
    "fno-finite-math-only", "fspv-fix-func-call-arguments", "fspv-reduce-load-size",
    "fspv-use-unknown-image-format", "fvk-allow-rwstructuredbuffer-arrays", "pack-optimized",
    "pack-prefix-stable", "res-may-alias", "res_may_alias", "disable-payload-qualifiers",
];

/// The same, for those that take a value.
pub(super) const HARMLESS_WITH_VALUE: [&str; 4] =
    ["Oconfig", "fdiagnostics-format", "fspv-max-id", "validator-version"];

/// Those that would change the result or write a file.
#[rustfmt::skip]
const UNSUPPORTED: &[&str] = &[
    "Cc", "Fd", "Fe", "Fre", "Frs", "Fsh", "Gec", "H", "Lx", "Ni", "No", "Odump", "Vi", "ast-dump",
    "binding-table-define", "default-linkage", "dumpbin", "enable-payload-qualifiers",
    "export-shaders-only", "exports", "extractrootsignature", "fcgl",
    "flegacy-macro-expansion", "flegacy-resource-reservation", "fnew-inlining-behavior",
    "force-rootsig-ver", "fspv-print-all", "fspv-use-descriptor-heap",
    "fspv-use-vulkan-memory-model", "ftime-report", "ftime-trace", "fvk-bind-counter-heap",
    "fvk-bind-resource-heap", "fvk-bind-sampler-heap", "getprivate", "ignore-line-directives",
    "import-binding-table", "link", "metal", "no-legacy-cbuf-layout", "opt-disable", "opt-enable",
    "opt-select", "precise-output", "recompile", "rootsig-define", "setprivate",
    "setrootsignature", "verify", "verifyrootsignature",
];

/// Why this word of a command line is refused, if it is one of those.
pub(super) fn refusal(word: &OsStr) -> Option<String> {
    let flag = word.to_str()?.split('=').next()?;
    let name = flag.strip_prefix(['-', '/'])?.trim_start_matches('-');
    let is_refused = UNSUPPORTED.contains(&name) && !std::path::Path::new(word).exists();
    is_refused.then(|| format!("DXC's flag {flag} is not supported"))
}
