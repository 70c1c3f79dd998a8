//! Any reducible graph must come out structured, and take the same path.

use std::fmt::Write;

use proptest::prelude::*;
use shale::compile::Settings;

use crate::{compiled, config, run};

const LANES: u32 = 16;

/// Once a lane has taken this many branches, each takes its first edge, which leads forward.
const FUEL: u32 = 60;

/// The successors of each block but the last, which returns.
#[derive(Clone, Debug)]
struct Graph(Vec<Vec<usize>>);

impl Graph {
    /// Forward edges go anywhere. A backward edge goes to a dominator, which keeps it reducible.
    fn new(choices: &[Vec<(bool, u16)>]) -> Self {
        let (last, mut successors) = (choices.len(), Vec::new());
        let mut dominators: Vec<Option<Vec<usize>>> = vec![None; last + 1];
        dominators[0] = Some(vec![0]);
        for (block, edges) in choices.iter().enumerate() {
            let own = dominators[block].clone();
            let target = |(index, &(is_backward, choice)): (usize, &(bool, u16))| match &own {
                Some(own) if is_backward && index > 0 => own[choice as usize % own.len()],
                // Short jumps are the most common, so that most blocks are reached.
                _ => {
                    block
                        + 1
                        + (choice as usize / 4)
                            % (last - block).min(if choice % 4 == 0 { last } else { 3 })
                }
            };
            successors.push(Vec::from_iter(edges.iter().enumerate().map(target)));
            for (&to, own) in
                successors[block].iter().filter(|&&to| to > block).zip(own.iter().cycle())
            {
                let so_far = dominators[to].get_or_insert_with(|| [own, &[to][..]].concat());
                so_far.retain(|it| *it == to || own.contains(it));
            }
        }
        Self(successors)
    }

    /// A hash of the path that a lane takes. The lane goes into it in the block `parting`, so the
    /// branches before that one can be folded.
    fn model(&self, lane: u32, parting: usize) -> u32 {
        let (mut block, mut hash, mut steps) = (0, 13_u32, 0);
        while let Some(edges) = self.0.get(block) {
            hash ^= if block == parting { lane } else { 0 };
            hash = hash.wrapping_mul(1_664_525).wrapping_add(block as u32 * 7919 + 1);
            let edge = if steps < FUEL { (hash >> 13) as usize % edges.len() } else { 0 };
            (block, hash, steps) = (edges[edge], hash ^ edge as u32, steps + 1);
        }
        hash
    }

    /// The hash is passed as block arguments, and the count of steps in a local.
    fn mlir(&self, parting: usize) -> String {
        let mut text = format!(
            "!Out = !hlsl.structured_buffer<i32, rw>
             hlsl.resource @Out : !Out
             hlsl.entry_point compute @main threads({LANES}, 1, 1)
             func.func @main() {{\n"
        );
        for (name, value) in [
            ("0", 0),
            ("1", 1),
            ("2", 2),
            ("3", 3),
            ("4", 4),
            ("13", 13),
            ("factor", 1_664_525),
            ("fuel", FUEL),
        ] {
            writeln!(text, "%c{name} = arith.constant {value} : i32").unwrap();
        }
        text += "%lane = hlsl.system_value group_index
                 %steps = hlsl.local i32
                 hlsl.store %c0 to %steps : !hlsl.ptr<i32>
                 cf.br ^b0(%c13 : i32)\n";
        for (b, edges) in self.0.iter().enumerate() {
            let (count, salt) = (edges.len(), b * 7919 + 1);
            let own = if b == parting { "lane" } else { "c0" };
            text += &format!(
                "^b{b}(%in{b}: i32):
                 %salt{b} = arith.constant {salt} : i32
                 %mixed{b} = arith.xori %in{b}, %{own} : i32
                 %scaled{b} = arith.muli %mixed{b}, %cfactor : i32
                 %hash{b} = arith.addi %scaled{b}, %salt{b} : i32
                 %high{b} = arith.shrui %hash{b}, %c13 : i32
                 %free{b} = arith.remui %high{b}, %c{count} : i32
                 %taken{b} = hlsl.load %steps : !hlsl.ptr<i32>
                 %next{b} = arith.addi %taken{b}, %c1 : i32
                 hlsl.store %next{b} to %steps : !hlsl.ptr<i32>
                 %fuelled{b} = arith.cmpi ult, %taken{b}, %cfuel : i32
                 %edge{b} = arith.select %fuelled{b}, %free{b}, %c0 : i32
                 %first{b} = arith.cmpi eq, %edge{b}, %c0 : i32\n"
            );
            (0..count).for_each(|edge| {
                writeln!(text, "%out{b}_{edge} = arith.xori %hash{b}, %c{edge} : i32").unwrap()
            });
            let jump = |edge: usize| format!("^b{}(%out{b}_{edge} : i32)", edges[edge]);
            text += &match count {
                1 => format!("cf.br {}\n", jump(0)),
                2 => format!("cf.cond_br %first{b}, {}, {}\n", jump(0), jump(1)),
                _ => format!(
                    "cf.switch %edge{b} : i32, [default: {}{}]\n",
                    jump(0),
                    String::from_iter((1..count).map(|it| format!(", {it}: {}", jump(it))))
                ),
            };
        }
        text + &format!(
            "^b{}(%result: i32):
             %out = hlsl.handle @Out : !Out
             %at = hlsl.element %out[%lane] : !Out
             hlsl.store %result to %at : !hlsl.ptr<i32>
             return
             }}",
            self.0.len()
        )
    }

    fn check(&self, parting: usize) {
        let mlir = self.mlir(parting);
        let module = compiled(&mlir, &Settings::default());
        assert_eq!(shale_testing::validate(&module, "vulkan1.1"), Ok(()), "{mlir}");
        let expected: Vec<_> = (0..LANES).map(|lane| self.model(lane, parting)).collect();
        assert_eq!(
            run(&module, &[("RWStructuredBuffer", vec![0; LANES as usize])]),
            [expected],
            "{self:?}\n{mlir}"
        );
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn each_lane_takes_its_path(choices in prop::collection::vec(prop::collection::vec((prop::bool::weighted(0.3), any::<u16>()), 1..=4), 1..24)) {
        if !shale_testing::skip_without_recent_vulkan_tools() {
            [0, choices.len() / 2].into_iter().for_each(|parting| Graph::new(&choices).check(parting));
        }
    }
}

#[test]
fn a_long_run_of_early_exits_stays_within_the_nesting_limit() {
    let graph = Graph((0..1500).map(|block| vec![block + 1, 1500]).collect());
    assert_eq!(
        shale_testing::validate(&compiled(&graph.mlir(0), &Settings::default()), "vulkan1.1"),
        Ok(())
    );
}
