#!/usr/bin/env python3
"""Compares `shale reflect --json` with `spirv-cross --reflect` on every module under a folder.

usage: compare_reflection.py FOLDER

Each resource of spirv-cross must have its match: the same kind, set, binding and array, and for a
block the same offsets and strides at every depth. Modules that spirv-cross cannot read are left out.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The sections of spirv-cross, and the kinds that each may hold.
SECTIONS = {
    "ubos": {"uniform_buffer"},
    "ssbos": {"storage_buffer"},
    "push_constants": {"push_constants"},
    "textures": {"combined_image_sampler", "uniform_texel_buffer"},
    "separate_images": {"sampled_image", "uniform_texel_buffer"},
    "separate_samplers": {"sampler"},
    "images": {"storage_image", "storage_texel_buffer"},
    "subpass_inputs": {"input_attachment"},
    "acceleration_structures": {"acceleration_structure"},
}


def read(*command: str | Path) -> Json | None:
    run = subprocess.run(command, capture_output=True, check=False)
    try:
        return json.loads(run.stdout.decode(errors="replace")) if run.returncode == 0 else None
    except ValueError:
        return None


def same_array(theirs: Json, ours: Json) -> bool:
    # spirv-cross lists the innermost length first, and gives an id for a specialized one.
    lengths = list(zip(theirs.get("array", []), theirs.get("array_size_is_literal", [])))[::-1]
    return len(lengths) == len(ours.get("array", [])) and all(
        not is_literal or length == own
        for (length, is_literal), own in zip(lengths, ours.get("array", []))
    )


def same_members(types: Json, name: str, ours: list[Json]) -> bool:
    theirs = types.get(name, {}).get("members", [])
    return len(theirs) == len(ours) and all(same_member(types, *pair) for pair in zip(theirs, ours))


def same_member(types: Json, theirs: Json, ours: Json) -> bool:
    if theirs.get("offset", 0) != ours["offset"]:
        return False
    if ours["type"].endswith("*"):
        return bool(theirs.get("physical_pointer"))
    return (
        same_array(theirs, ours)
        and theirs.get("array_stride") in (None, *ours.get("strides", [])[:1])
        and theirs.get("matrix_stride") in (None, ours.get("matrix_stride"))
        and not (theirs.get("row_major") and ours.get("row_major"))
        and same_members(types, theirs["type"], ours.get("members", []))
    )


def differences(theirs: Json, ours: Json) -> Iterator[str]:
    left = ours["resources"] + ours["push_constants"]
    for section, kinds in SECTIONS.items():
        # Without a binding it is one of OpenGL's uniforms, and no descriptor.
        for wanted in (
            it
            for it in theirs.get(section, [])
            if "binding" in it or "block_size" in it or "push_constant" in it
        ):
            place = (wanted.get("set", 0), wanted.get("binding"))
            match = next(
                (
                    it
                    for it in left
                    if it["kind"] in kinds
                    and (it.get("set", 0), it.get("binding")) == place
                    and same_array(wanted, it)
                    and same_members(theirs.get("types", {}), wanted["type"], it.get("members", []))
                ),
                None,
            )
            if match:
                left.remove(match)
            else:
                yield f"no match for '{wanted['name']}' in {section}"
    # From SPIR-V 1.4 it lists only what the first entry point uses. It passes over images in the
    # storage classes that are newer than it, so only blocks can be missed here.
    first = ours["entry_points"][0]["name"] if ours["entry_points"] else None
    yield from (
        f"spirv-cross lacks '{it['name']}'"
        for it in left
        if first in it["used_by"] and "size" in it
    )


counts: Counter[str] = Counter()
for module in sorted(Path(sys.argv[1]).rglob("*.spv")):
    theirs, ours = (
        read("spirv-cross", module, "--reflect"),
        read("shale", "reflect", "--json", module),
    )
    faults = (
        ["shale reflect fails"]
        if ours is None
        else list(differences(theirs, ours))
        if theirs
        else []
    )
    counts["differ" if faults else "agree" if theirs else "left out"] += 1
    for fault in faults:
        print(f"{module}: {fault}")
print(dict(counts))
sys.exit(counts["differ"] > 0 or counts["agree"] == 0)
