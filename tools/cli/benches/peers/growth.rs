//! What ten times the input costs, along each axis.

use crate::bench::{Bench, Cost};

const HEAD: &str = "RWStructuredBuffer<uint> o;\n";

/// A name, the smaller size, declarations, and the body of `main`. What stands between `<<` and `>>`
/// is repeated, with its number for `@`.
const AXES: &[(&str, usize, &str, &str)] = &[
    ("Instructions", 2000, "", "<<v = v * @ + o[v];>>"),
    ("Loops", 500, "", "<<for (uint i = 0; i < o[@]; ++i) v += o[v];>>"),
    ("Blocks", 1000, "", "<<if (o[@] > v) v += @; else o[1] = v;>>"),
    ("Exits", 500, "", "while (o[v]) { <<if (o[@] == v) break; if (++v == @) continue;>> }"),
    ("Folded branches", 1000, "", "uint k = 0; <<if (k == @) ++k; else k = o[@];>> v += k;"),
    ("Nesting", 12, "", "<<while (o[@] > v) { v += @;>> <<}>>"),
    ("Functions", 1000, "<<uint f@(uint x) { return x * @ + o[x]; }>>", "<<v += f@(v);>>"),
    ("Resources", 500, "<<Texture2D t@;>>", "<<v += t@[v.xx].x;>>"),
    ("Types", 500, "<<struct S@ { uint a; }; ConstantBuffer<S@ > c@;>>", "<<v *= c@.a;>>"),
    ("Members", 500, "struct S { <<uint m@;>> }; RWStructuredBuffer<S> s;", "<<v += s[v].m@;>>"),
    ("Macros", 2000, "<<#define M@(x) (x * @)>>", "<<v += M@(v);>>"),
];

fn repeat(template: &str, count: usize) -> String {
    let mut parts = template.split("<<");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (repeated, rest) in parts.filter_map(|part| part.split_once(">>")) {
        text.extend((0..count).map(|number| repeated.replace('@', &number.to_string()) + "\n"));
        text += rest;
    }
    text
}

pub fn growth(bench: &Bench, _: u64) {
    bench.table(&["Axis", "Size", "Cost", "At ten times the size", "Time", "Memory"]);
    for &(axis, size, declarations, body) in AXES {
        let template = format!(
            "{HEAD}{declarations}\n[numthreads(1, 1, 1)]
            void main(uint v : SV_GroupIndex) {{ {body} o[0] = v; }}\n"
        );
        bench.write("small.hlsl", &repeat(&template, size));
        bench.write("large.hlsl", &repeat(&template, size * 10));
        let [small, large]: [Cost; 2] =
            bench.medians(["shale compile small.hlsl", "shale compile large.hlsl"]);
        let (time, memory) =
            (large.time.div_duration_f64(small.time), large.bytes as f64 / small.bytes as f64);
        println!("| {axis} | {size} | {small} | {large} | {time:.1}x | {memory:.1}x |");
    }
}
