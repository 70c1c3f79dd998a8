//! Runs commands in a scratch folder, and times them.

use std::{
    cell::Cell,
    fmt, fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use wait4::Wait4;

/// Each comparison goes on for this long, and for at least `FEWEST_ROUNDS`.
const PATIENCE: Duration = Duration::from_secs(2);
const FEWEST_ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub time: Duration,
    pub bytes: u64,
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1} ms, {} MB", self.time.as_secs_f64() * 1e3, self.bytes / 1_000_000)
    }
}

pub struct Bench {
    folder: tempfile::TempDir,
    columns: Cell<&'static [&'static str]>,
}

impl Bench {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), columns: Cell::default() }
    }

    /// Starts a table, unless the last one has these columns.
    pub fn table(&self, columns: &'static [&'static str]) {
        if self.columns.replace(columns) != columns {
            println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
        }
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(file)).unwrap()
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
        command.args(words).current_dir(self.folder.path()).stdout(Stdio::null());
        command.stderr(fs::File::create(self.folder.path().join("stderr")).unwrap());
        let start = Instant::now();
        let end = command.spawn().and_then(|child| child.wait4()).unwrap();
        assert!(
            end.status.success(),
            "`{line}` failed: {}",
            String::from_utf8_lossy(&self.read("stderr"))
        );
        Cost { time: start.elapsed(), bytes: end.rusage.maxrss }
    }

    /// The median costs of some commands, which take turns.
    pub fn medians<const N: usize>(&self, lines: [&str; N]) -> [Cost; N] {
        let (start, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < FEWEST_ROUNDS || start.elapsed() < PATIENCE {
            rounds.push(lines.map(|line| self.measure(line)));
        }
        std::array::from_fn(|command| {
            rounds.sort_by_key(|round| round[command]);
            rounds[rounds.len() / 2][command]
        })
    }

    pub fn compare(&self, job: &str, input: &str, ours: &str, peer: &str, theirs: &str) {
        self.table(&["Job", "Input", "Shale", "Peer", "", "Ratio"]);
        let [ours, theirs] = self.medians([ours, theirs]);
        let ratio = theirs.time.div_duration_f64(ours.time);
        println!("| {job} | {input} | {ours} | {peer} | {theirs} | {ratio:.1}x |");
    }
}
