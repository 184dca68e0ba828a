"""What the benchmarks share: timing side by side, goals, and environments for rivals."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Comparison:
    """`ours / theirs`, which should not pass `at_most`. Without a goal it is only reported."""

    name: str
    ours: float
    theirs: float
    unit: str
    at_most: float | None = None

    @property
    def ratio(self):
        return self.ours / self.theirs

    @property
    def holds(self):
        return self.at_most is None or self.ratio <= self.at_most


def median_ms(*jobs, rounds=7, clock=time.perf_counter):
    """The median time of each job. They take turns, so that a busy machine slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = clock()
            job()
            taken.append((clock() - start) * 1000)
    return [statistics.median(taken) for taken in times]


def median_round(rounds):
    """Of pairs of times, ours and theirs, the one with the median ratio."""
    ordered = sorted(rounds, key=lambda pair: pair[0] / pair[1])
    return ordered[len(ordered) // 2]


def rival_python(name, requirements, version=None):
    """The interpreter of a separate environment, for a rival whose needs clash with ours."""
    folder = ROOT / f".venv-{name}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        base = shutil.which(f"python{version}") if version else sys.executable
        if base is None or not _succeeds(base, "-m", "venv", folder):
            shutil.rmtree(folder, ignore_errors=True)  # or half of one would pass for whole
            raise SystemExit(f"The comparison with {name} needs a python{version or ''} that runs.")
    if not _succeeds(python, "-m", "pip", "install", "--quiet", *requirements):
        raise SystemExit(f"The package {name} could not be installed in {folder.name}.")
    return python


def _succeeds(*command):
    try:
        return subprocess.run(command, check=False).returncode == 0
    except OSError:
        return False
