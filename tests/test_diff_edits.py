"""diff --against and g++ must give the same verdict on random edits. Each library is one namespace,
on one line of the header. `SEEDS=25` tries 1,000 edits."""
import os
import random
import re
import subprocess

import pytest
from conftest import commit
from edited_libraries import PRELUDE, edited, random_library, users
from test_diff_against import SILENT, compare

EDITS_PER_SEED = 40
STANDARD = "c++20"


def header(libraries):
    return PRELUDE + "".join(
        f"namespace n::l{i} {{ {library.text()} }}\n" for i, library in enumerate(libraries))


def refused(text, lines):
    """The indexes of the lines that g++ refuses after the text."""
    source = "\n".join([text, '#line 1 "line"', *lines])
    errors = subprocess.run(["g++", "-xc++", f"-std={STANDARD}", "-pedantic-errors",
                             "-fsyntax-only", "-fno-diagnostics-show-caret", "-"],
                            input=source, capture_output=True, text=True, check=False).stderr
    return {int(number) - 1 for number in re.findall(r"^line:(\d+):\d+: error", errors, re.M)}


def valid_edits(rng):
    pairs = [(old := random_library(rng), edited(rng, old)) for _ in range(EDITS_PER_SEED * 3 // 2)]
    invalid = refused(PRELUDE, [f"namespace l{i}_{side} {{ {pair[side].text()} }}"
                                for i, pair in enumerate(pairs) for side in (0, 1)])
    valid = [pair for i, pair in enumerate(pairs) if not {2 * i, 2 * i + 1} & invalid]
    assert len(valid) >= EDITS_PER_SEED
    return zip(*valid[:EDITS_PER_SEED])


def broken_users(old, new):
    """Library's number -> a line that compiled before its edit, and doesn't now."""
    uses = [(i, line) for i, library in enumerate(old) for line in users(library)]
    lines = [f"namespace n::l{i}::use{j} {{ {line} }}" for j, (i, line) in enumerate(uses)]
    failing = sorted(refused(header(new), lines))
    never_valid = refused(header(old), [lines[j] for j in failing])
    return dict(uses[j] for k, j in enumerate(failing) if k not in never_valid)


def changes_meaning(change):
    """Then the users still compile, so g++ can't confirm it."""
    return "witness" not in change and (change["change"] in SILENT
                                        or "may lose values" in change["message"])


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 1))))
def test_gxx_agrees_on_random_edits(project, seed):
    old, new = valid_edits(random.Random(seed))
    commit(project, {"ops.hpp": header(old)})
    project.write({"ops.hpp": header(new)})
    breaks = {}
    for change in compare(project, "HEAD", "ops.hpp", "--base=Op", "--api=n", f"--std={STANDARD}",
                          "--no-python"):
        if change["breaks"]:
            breaks.setdefault(int(re.match(r"n::l(\d+)", change["op"])[1]), []).append(change)

    broken = broken_users(old, new)
    assert EDITS_PER_SEED / 4 < len(broken) < EDITS_PER_SEED * 0.9
    faults = {i: f"missed: {line}" for i, line in broken.items() if i not in breaks}
    faults.update({i: f"false alarm: {change['message']}: {change.get('witness')}"
                   for i in breaks.keys() - broken.keys() for change in breaks[i]
                   if not changes_meaning(change)})
    assert not faults, "\n".join(f"{fault}\n  before: {old[i].text()}\n  after:  {new[i].text()}"
                                 for i, fault in faults.items())
