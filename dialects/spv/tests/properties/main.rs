//! Seeded property tests of the reader, the text and the writer. `PROPTEST_CASES` runs more.

mod canonical;
mod generate;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shale_define::{Diagnostic, Module, PrintOptions, Session};
use shale_spv::{self as spv, binary};

use canonical::canonical;

fn config(cases: u32) -> ProptestConfig {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
        ProptestConfig::default().cases
    } else {
        cases
    };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x0723_0203),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

fn modules() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(any::<u32>(), 0..900).prop_map(|choices| generate::module(&choices))
}

/// The binary after a trip through each written form, all of which must print alike.
fn round_trip(bytes: &[u8]) -> Result<Vec<u32>, Diagnostic> {
    let session = Session::new(&[&spv::DIALECT]);
    let mut module = spv::read(session.context(), bytes, "input.spv")?;
    let plain = PrintOptions::default();
    let text = module.write(plain)?;
    for options in
        [plain, PrintOptions { generic: true, ..plain }, PrintOptions { bytecode: true, ..plain }]
    {
        let parsed = Module::parse(session.context(), &module.write(options)?, "input.mlir");
        module = parsed.unwrap_or_else(|why| panic!("{why}\n{}", String::from_utf8_lossy(&text)));
        assert_eq!(String::from_utf8_lossy(&module.write(plain)?), String::from_utf8_lossy(&text));
    }
    spv::write(spv::Module::only_in(&module)?)
}

/// Damage may leave a module that is fine. What it may not cause is a panic, even a caught one.
fn assert_survives(bytes: &[u8]) {
    if let Err(error) = round_trip(bytes) {
        assert!(error.position.is_some() && !error.message.contains("internal error"), "{error}");
    }
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn generated_modules_come_back_the_same(words in modules()) {
        let back = round_trip(&binary::bytes(&words)).unwrap_or_else(|why| panic!("{why}"));
        assert_eq!(canonical(&back), canonical(&words));
    }

    #[test]
    fn byte_order_makes_no_difference(words in modules()) {
        let swapped: Vec<_> = words.iter().map(|word| word.swap_bytes()).collect();
        let write = |words: &[u32]| {
            let session = Session::new(&[&spv::DIALECT]);
            let module = spv::read(session.context(), &binary::bytes(words), "input.spv")?;
            spv::write(spv::Module::only_in(&module)?)
        };
        assert_eq!(write(&swapped).unwrap(), write(&words).unwrap());
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn damaged_words_never_panic(mut words in modules(), damage in prop::collection::vec(any::<[u32; 3]>(), 1..4)) {
        for [place, kind, noise] in damage {
            let (at, other) = (place as usize % words.len(), noise as usize % words.len());
            match kind % 6 {
                0 => words[at] = noise,
                1 => words[at] ^= 1 << (noise % 32),
                2 => words[at] = noise % 80,
                3 => words[at] = words[at] & 0xffff_0000 | (noise % 400),
                4 => words.swap(at, other),
                _ => words[at] = words[other],
            }
        }
        assert_survives(&binary::bytes(&words));
    }

    #[test]
    fn cut_files_never_panic(words in modules(), length: usize) {
        let bytes = binary::bytes(&words);
        assert_survives(&bytes[..length % bytes.len()]);
    }
}
