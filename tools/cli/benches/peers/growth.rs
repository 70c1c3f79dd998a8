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

/// The axis of blocks in MLIR's own dialects.
const STOCK: &str = "func.func @main(%o: memref<?xi32>, %v: i32) { <<
    %c@ = arith.constant @ : i32  %i@ = arith.constant @ : index
    %read@ = memref.load %o[%i@] : memref<?xi32>  %more@ = arith.cmpi ugt, %read@, %v : i32
    cf.cond_br %more@, ^then@, ^else@
    ^then@: %sum@ = arith.addi %v, %c@ : i32  cf.br ^join@(%sum@ : i32)
    ^else@: memref.store %v, %o[%i0] : memref<?xi32>  cf.br ^join@(%v : i32)
    ^join@(%v@: i32): >> return }";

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
        row(axis, size, bench.medians(["shale compile small.hlsl", "shale compile large.hlsl"]));
    }
    floor(bench);
}

fn row(axis: &str, size: usize, [small, large]: [Cost; 2]) {
    let (time, memory) =
        (large.time.div_duration_f64(small.time), large.bytes as f64 / small.bytes as f64);
    println!("| {axis} | {size} | {small} | {large} | {time:.1}x | {memory:.1}x |");
}

/// How MLIR itself grows when it only reads, verifies and prints. Its long start-up is left out.
fn floor(bench: &Bench) {
    let size = 1000;
    let lines = [1, size, size * 10].map(|count| {
        bench.write(&format!("{count}.mlir"), &repeat(STOCK, count));
        format!("mlir-opt --mlir-disable-threading {count}.mlir")
    });
    let [start, costs @ ..] = bench.medians(lines.each_ref().map(String::as_str));
    let own = |cost: Cost| Cost { time: cost.time - start.time, bytes: cost.bytes - start.bytes };
    row("Blocks, by mlir-opt", size, costs.map(own));
}
