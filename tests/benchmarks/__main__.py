"""Runs the `measure()` of each `bench_*.py`, or of those named, and prints a table."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path


def run(name):
    missed = 0
    for row in import_module(f"tests.benchmarks.bench_{name}").measure():
        goal = "" if row.at_most is None else f"≤ {row.at_most:.3g}"
        print(
            f"| {row.name} | {row.ours:,.2f} {row.unit} | {row.theirs:,.2f} {row.unit} "
            f"| {row.ratio:.3g} | {goal}{'' if row.holds else ' MISSED'} |",
            flush=True,
        )
        missed += not row.holds
    return missed


def main(names):
    found = sorted(
        it.stem.removeprefix("bench_") for it in Path(__file__).parent.glob("bench_*.py")
    )
    if not set(names) <= set(found):
        raise SystemExit(f"The benchmarks are: {', '.join(found)}.")
    if len(names) == 1:
        return run(names[0])
    print(
        "| Measure | Flipgraph | Compared with | Ratio | Goal |\n|---|--:|--:|--:|---|", flush=True
    )
    # A process each, so that one benchmark's heap does not slow the next.
    return sum(
        subprocess.run([sys.executable, "-m", __package__, name], check=False).returncode
        for name in names or found
    )


sys.exit(bool(main(sys.argv[1:])))
