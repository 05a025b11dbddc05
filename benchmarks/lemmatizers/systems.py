"""The systems that the page compares, and training them through the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BERT_EPOCHS = 2
CORPORA = ("padt", "zaebuc", "quran")
_BERT = f"bert --encoder {ENCODER} --epochs {BERT_EPOCHS} --learning-rate 1e-4 --dropout 0 --mixed-precision"


class TrainedSystem(NamedTuple):
    """A model, and the processor time that its training took."""

    model_directory: Path
    cpu_seconds: float


class System(NamedTuple):
    """A row of the page."""

    label: str
    command: str  # what follows `madkhal train`
    corpora: tuple[str, ...] = CORPORA


# A patience as long as the run gives the compared networks equal epochs.
SYSTEMS = {
    "hmm": System("`hmm`", "hmm"),
    "bilstm": System("`bilstm`", "bilstm --patience 10 --mixed-precision"),
    "filtered": System("`filtered-bilstm`", "filtered-bilstm --patience 10"),
    "hybrid": System("`hmm-filtered-bilstm`", "hmm-filtered-bilstm --patience 10"),
    "safar": System("`filtered-bilstm --preset safar`", "filtered-bilstm --preset safar"),
    "bert": System("`bert`", _BERT),
    "bert-unfiltered": System("`bert --no-filter`", f"{_BERT} --no-filter"),
    "hmm-padt": System("`hmm` on PADT alone", "hmm", ("padt",)),
    "hmm-alkhalil": System("`hmm --analyzer alkhalil`", "hmm --analyzer alkhalil"),
    "hmm-plain": System("`hmm --no-priors`", "hmm --no-priors"),
    "filtered-plain": System("`filtered-bilstm --no-priors`", "filtered-bilstm --no-priors"),
    "hybrid-plain": System("`hmm-filtered-bilstm --no-priors`", "hmm-filtered-bilstm --no-priors"),
}


def ensure_trained(name: str, data_directory: Path, cache_directory: Path) -> TrainedSystem:
    """Train the system `name` on the corpora of `data_directory`, unless `cache_directory` has it already."""
    system = SYSTEMS[name]
    model_directory = cache_directory / name
    record_path = cache_directory / f"{name}.training.json"
    recipe = [system.command, *system.corpora]
    record = json.loads(record_path.read_text()) if record_path.exists() else {}
    if not model_directory.exists() or record.get("recipe") != recipe:
        print(f"training {name}", file=sys.stderr)
        corpus_paths = [data_directory / "gold" / f"{corpus}-train.tsv" for corpus in system.corpora]
        command = [sys.executable, "-m", "madkhal", "train", *system.command.split(), *corpus_paths]
        command += ["--out", model_directory, "--overwrite"]
        start_seconds = _get_children_cpu_seconds()
        subprocess.run(command, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
        record = {"recipe": recipe, "seconds": _get_children_cpu_seconds() - start_seconds}
        record_path.write_text(json.dumps(record))
    return TrainedSystem(model_directory=model_directory, cpu_seconds=record["seconds"])


def _get_children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
