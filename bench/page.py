"""Measures the audit page in headless Chromium: how soon it opens, and answers a keystroke.

Each time runs until the next frame has been drawn. Without a document, the library is a made-up one
shaped like ATen: 3,192 function ops, a third of them with two overloads.
"""
import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from browser import open_browser, set_screen

OPS = 3192
TYPES = ["const Tensor &", "const Scalar &", "List<long>", "bool", "List<Tensor>", "double"]
TYPED = {"search": "conv dilation", "takes": "Tensor, Scalar"}

AFTER_FRAME = """const done = arguments[arguments.length - 1];
    const afterFrame = (start) => requestAnimationFrame(() =>
        setTimeout(() => done(performance.now() - start)));"""
OPEN = AFTER_FRAME + "afterFrame(0);"
TYPE = AFTER_FRAME + """const box = document.getElementById(arguments[0]);
    const start = performance.now();
    box.focus();
    box.value = arguments[1];
    box.dispatchEvent(new Event("input"));
    afterFrame(start);"""


def declare(number: int, overload: int) -> str:
    names = ["self", "weight", "stride", "dilation", "groups", "out"][:1 + (number + overload) % 6]
    arguments = (f"{TYPES[(number + i) % len(TYPES)]} {name}" for i, name in enumerate(names))
    return f"Tensor {'conv' if number % 20 == 0 else 'made'}_{number}({', '.join(arguments)});\n"


def write_library(header: Path) -> None:
    functions = "".join(declare(number, overload) for number in range(OPS)
                        for overload in range(1 if number % 3 else 2))
    header.write_text("struct Tensor {};\nstruct Scalar {};\ntemplate <class T> struct List {};\n"
                      f"namespace bench {{\n{functions}}}\n")


def measure(browser: Any, page: Path) -> dict[str, float]:
    browser.get("about:blank")
    browser.get(page.as_uri())
    times = {"Opening": browser.execute_async_script(OPEN)}
    for box, text in TYPED.items():
        strokes = [browser.execute_async_script(TYPE, box, text[:length + 1])
                   for length in range(len(text))]
        browser.execute_async_script(TYPE, box, "")
        times[f"`{box}`, median key"] = statistics.median(strokes)
        times[f"`{box}`, slowest key"] = max(strokes)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5, help="the median of these is shown")
    parser.add_argument("document", nargs="?", type=Path)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        page, header = Path(folder, "audit.html"), Path(folder, "ops.hpp")
        if not options.document:
            write_library(header)
        library = [options.document] if options.document else [header, "--op=bench::*"]
        subprocess.run([options.program, "audit", *library, "--format=html", "--out", page,
                        "--no-config", "--quiet"], check=True)
        set_screen(browser, 1280, 800)
        runs = [measure(browser, page) for _ in range(options.runs)]
        print(f"| A page of {page.stat().st_size / 2**20:.1f} MiB | Time |\n|---|---|")
    for what in runs[0]:
        print(f"| {what} | {statistics.median(run[what] for run in runs):.0f} ms |")


if __name__ == "__main__":
    main()
