//! Dominators must be those of the definition, also where a cycle has several ways in.

use proptest::{prelude::*, test_runner::RngSeed};
use shale_define::{List, graph::dominators};

fn post_order(node: usize, edges: &[Vec<usize>], seen: &mut Vec<usize>, order: &mut Vec<usize>) {
    if !seen.contains(&node) {
        seen.push(node);
        edges[node].iter().for_each(|&next| post_order(next, edges, seen, order));
        order.push(node);
    }
}

/// The nodes that the entry reaches without passing through `avoided`, in reverse post-order.
fn reached(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<usize> {
    let mut order = Vec::new();
    post_order(0, edges, &mut Vec::from_iter(avoided), &mut order);
    order.reverse();
    order
}

proptest! {
    #![proptest_config(ProptestConfig {
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn each_node_hangs_on_the_last_that_all_its_paths_pass(
        edges in prop::collection::vec(prop::collection::vec(0..12_usize, 1..4), 12)
    ) {
        let order = reached(&edges, None);
        let ranks = || 0..order.len();
        let before = |to| ranks().filter(|&from| edges[order[from]].contains(&order[to])).collect();
        let predecessors: Vec<List<usize>> = ranks().map(before).collect();
        let cuts_off = |above: usize, rank: usize| !reached(&edges, Some(order[above])).contains(&order[rank]);
        let expected = ranks().map(|rank| (0..rank).rfind(|&it| cuts_off(it, rank)).unwrap_or(0));
        prop_assert_eq!(dominators(&predecessors), Vec::from_iter(expected));
    }
}
