//! Runs commands in a scratch folder, and times them.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use wait4::Wait4;

/// Each comparison goes on for this long, and for at least `FEWEST_ROUNDS`.
const PATIENCE: Duration = Duration::from_secs(2);
const FEWEST_ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    time: Duration,
    bytes: u64,
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        println!("| Job | Input | Shale | Peer | | Ratio |\n| --- | --- | --- | --- | --- | --- |");
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    pub fn run(&self, line: &str) {
        self.measure(line);
    }

    fn measure(&self, line: &str) -> Cost {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap();
        let mut command = match program.starts_with("shale") {
            true => Command::new(Path::new(env!("CARGO_BIN_EXE_shale")).with_file_name(program)),
            false => shale_testing::tool(program),
        };
        command.args(words).current_dir(self.0.path()).stdout(std::process::Stdio::null());
        let start = Instant::now();
        let end = command.spawn().and_then(|mut child| child.wait4()).unwrap();
        assert!(end.status.success(), "`{line}` failed");
        Cost { time: start.elapsed(), bytes: end.rusage.maxrss }
    }

    /// Prints a row with the medians of two commands, which take turns.
    pub fn compare(&self, job: &str, input: &str, ours: &str, peer: &str, theirs: &str) {
        let (start, mut costs) = (Instant::now(), [Vec::new(), Vec::new()]);
        while costs[0].len() < FEWEST_ROUNDS || start.elapsed() < PATIENCE {
            costs[0].push(self.measure(ours));
            costs[1].push(self.measure(theirs));
        }
        let [ours, theirs] = costs.map(|mut costs| {
            costs.sort();
            costs[costs.len() / 2]
        });
        let show = |it: Cost| {
            format!("{:.1} ms, {} MB", it.time.as_secs_f64() * 1e3, it.bytes / 1_000_000)
        };
        let ratio = theirs.time.div_duration_f64(ours.time);
        println!("| {job} | {input} | {} | {peer} | {} | {ratio:.1}x |", show(ours), show(theirs));
    }
}
