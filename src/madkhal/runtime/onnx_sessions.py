"""Running a model's exported networks."""

import os

from madkhal.model.manifest import Model

# Otherwise ONNX Runtime stores a device identifier and reports to its maker. It reads this as it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

type Session = onnxruntime.InferenceSession


def open_network(model: Model, name: str) -> Session:
    """A session on one thread: madkhal spreads work over processes, not inside a network."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the most that it ever needed
    options.enable_mem_pattern = False  # a plan for each input size ever met fragments the heap
    options.log_severity_level = 3
    model.read_array(
        name, is_mapped=True
    )  # only to check it: given the bytes, a session would hold on to them
    return onnxruntime.InferenceSession(model.directory / name, options, providers=["CPUExecutionProvider"])
