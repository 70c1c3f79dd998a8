#!/usr/bin/env python3
"""Write order.ld, which tells the linker to keep together the code that a small input runs.

The kernel maps a program 64 KiB at a time, and that code is otherwise spread over all of it: the
order saves an eighth of a small compilation's time, and a third of its memory. A stale one only
costs speed.

usage: record.py FOLDER_OF_THE_RELEASE_TOOLS    (needs valgrind, nm and clang)
"""

import itertools
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
CLANG = "clang -cc1 -triple spirv1.6-unknown-vulkan1.3-compute -x hlsl -O1 -emit-llvm"
CALLGRIND = "valgrind -q --tool=callgrind --demangle=no --callgrind-out-file=profile"

# A prefix stands for all the names that start with it, if this share of their code is wanted.
DENSE = 0.6

# The command lines to learn from. The first of a job is its usual one.
JOBS = {
    "HLSL": [f"shale compile {HERE}/sample.hlsl -Fo out.spv"]
    + [
        f"shale compile {source} -fspv-target-env=vulkan1.1 -Fo out.spv"
        for source in sorted(PROJECT.glob("tests/source/*.hlsl"))
    ],
    "LLVM IR": ["shale compile in.ll -Fo in.spv"],
    "SPIR-V": ["shale-opt in.spv --emit=spirv -o out.spv"],
    "printing": ["shale-translate --deserialize-spirv in.spv -o in.mlir"],
    "MLIR": ["shale-translate --serialize-spirv in.mlir -o out.spv"],
}


def stable(symbol: str) -> str:
    """A pattern for a symbol, with wildcards for what Rust changes from build to build."""
    if not symbol.startswith("_R"):
        return symbol
    # Crates' hashes vary in length, and back references count the bytes before them.
    symbol = re.sub(r"Cs[0-9a-zA-Z]{8,11}_", "Cs*_", symbol.partition(".")[0])
    return re.sub(r"(?<=B)[0-9a-zA-Z]{1,2}(?=_)", lambda found: "?" * len(found[0]), symbol)


def start(name: str, length: int) -> str:
    """The first characters of a name. A crate counts as one: half of it would match too much."""
    return "".join(re.findall(r"Cs\*_\d+[a-z_]+|.", name)[:length])


def functions(tool: Path) -> list[list[str]]:
    """The address, size and name of each function. One can have several names."""
    listing = subprocess.check_output(["nm", "--defined-only", "-S", tool], text=True)
    rows = (line.split() for line in listing.splitlines())
    return [[row[0], row[1], row[3]] for row in rows if len(row) == 4 and row[2] in "tTwW"]


def run_by(line: str, tools: Path, scratch: Path) -> set[str]:
    """The functions that a command runs, unless it fails."""
    name, *arguments = line.split()
    command = [*CALLGRIND.split(), str(tools / name), *arguments]
    if subprocess.run(command, cwd=scratch, capture_output=True, check=False).returncode:
        return set()
    ran = set(re.findall(r"fn=\(\d+\) ([^'\n]+)", (scratch / "profile").read_text()))
    known = functions(tools / name)
    addresses = {address for address, _, symbol in known if symbol in ran}
    return {stable(symbol) for address, _, symbol in known if address in addresses}


def prefixes(names: list[str], wanted: set[str], sizes: Counter[str], length: int) -> Iterator[str]:
    """Short prefixes that cover the wanted ones of some sorted names, and little else."""
    for prefix, group in itertools.groupby(names, lambda name: start(name, length)):
        alike = list(group)
        useful = sum(sizes[name] for name in alike if name in wanted)
        if useful >= DENSE * sum(sizes[name] for name in alike):
            yield prefix
        elif useful:
            yield from prefixes(alike, wanted, sizes, length + 1)


def groups(tools: Path) -> dict[str, set[str]]:
    """The functions that run, by the jobs whose first command runs them."""
    users: defaultdict[str, list[str]] = defaultdict(list)
    now_and_then: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        sample = [*CLANG.split(), str(HERE / "sample.hlsl"), "-o", "in.ll"]
        subprocess.run(sample, cwd=folder, check=True)
        for job, lines in JOBS.items():
            runs = [ran for line in lines if (ran := run_by(line, tools, Path(folder)))]
            if not runs:
                sys.exit(f"no command for {job} succeeds")
            for name in runs[0]:
                users[name].append(job)
            now_and_then.update(*runs)
    found = defaultdict(set, {"some shaders": now_and_then - users.keys()})
    for name, jobs in users.items():
        found[", ".join(jobs)].add(name)
    return found


def main() -> None:
    tools = Path(sys.argv[1]).resolve()
    sizes: Counter[str] = Counter()
    for tool in ["shale", "shale-opt", "shale-translate"]:
        own: Counter[str] = Counter()
        for _, size, symbol in functions(tools / tool):
            own[stable(symbol)] += int(size, 16)
        sizes |= own

    lines = ["/* Written by `./dev order`. See record.py. */", "SECTIONS { .text.hot : {"]
    lines.append("*(.text.startup .text.startup.*)")
    left = sorted(sizes)
    for jobs, wanted in sorted(groups(tools).items(), key=lambda it: (-it[0].count(","), it[0])):
        chosen = tuple(prefixes(left, wanted, sizes, 1))
        left = [name for name in left if not name.startswith(chosen)]
        patterns = " ".join(f".text.{prefix}*" for prefix in chosen)
        if patterns:
            wrapped = textwrap.wrap(patterns, 100, break_long_words=False, break_on_hyphens=False)
            lines += [f"/* For {jobs} */ *(", *wrapped, ")"]
    (HERE / "order.ld").write_text("\n".join([*lines, "} } INSERT BEFORE .text;\n"]))


if __name__ == "__main__":
    main()
