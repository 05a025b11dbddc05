"""Running a row in a new process, for its wall-clock time and its peak memory. Needs Linux."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from rows import Row

JOB_SCRIPT = Path(__file__).with_name("job.py")
# A process inherits its parent's peak memory, so a small intermediate process starts the measured one.
LAUNCHER_SCRIPT = """
import resource, subprocess, sys, time
start_time = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start_time, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class ProcessResult(NamedTuple):
    seconds: float  # from the start of the process to its exit
    peak_megabytes: float
    value: float | None  # what job.py printed; None for a command


def run_row(row: Row, text_path: Path, mode: str = "time") -> ProcessResult:
    """Run `row` on the text in `text_path`. `mode` is a mode of job.py, and does not apply to a command."""
    input_path = text_path.with_suffix(row.input_suffix)
    if row.job:
        arguments = [JOB_SCRIPT, mode, row.job, input_path]
    else:
        output_path = text_path.with_name(f"output{row.output_suffix}")
        arguments = ["-m", "madkhal", *row.arguments, input_path, "-o", output_path]
    environment = dict(os.environ)
    if row.import_directory is not None:
        environment["PYTHONPATH"] = str(row.import_directory)
    cores = sorted(os.sched_getaffinity(0))[-row.core_count :]
    process = subprocess.run(
        [sys.executable, "-c", LAUNCHER_SCRIPT, sys.executable, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    *values, seconds, peak_megabytes = map(float, process.stdout.split())
    return ProcessResult(seconds=seconds, peak_megabytes=peak_megabytes, value=values[0] if values else None)
