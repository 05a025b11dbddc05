"""The directory in which a training run stores its checkpoints and its unfinished model."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from madkhal.errors import MadkhalError
from madkhal.model.manifest import MANIFEST_FILE, Source, open_model, write_manifest

RUN_HASH_FILE = "run.sha256"


class Workspace:
    """The directory `OUTPUT_DIRECTORY.partial`.

    Write checkpoints to `scratch_directory` and the model's files to `model_directory`, then call
    `commit_model`.

    Args:
        output_directory: The final location of the model.
        run_identity: The run's settings and data. A run with equal ones resumes from the checkpoints.
        overwrite: Whether to replace an existing model, or another run's checkpoints.
    """

    def __init__(
        self, output_directory: str | os.PathLike[str], run_identity: Any, overwrite: bool = False
    ) -> None:
        self.output_directory = Path(output_directory).resolve()
        self._overwrite = overwrite
        self._check_output_directory()
        self.scratch_directory = self.output_directory.with_name(self.output_directory.name + ".partial")
        self.model_directory = self.scratch_directory / "model"
        run_hash = hashlib.sha256(json.dumps(run_identity, sort_keys=True, default=repr).encode()).hexdigest()
        self._discard_other_run(run_hash)
        self.scratch_directory.mkdir(parents=True, exist_ok=True)
        (self.scratch_directory / RUN_HASH_FILE).write_text(run_hash)
        shutil.rmtree(self.model_directory, ignore_errors=True)
        self.model_directory.mkdir()

    def commit_model(
        self,
        method: str,
        settings: Mapping[str, Any],
        sources: Iterable[Source],
        parameters: Mapping[str, Any] | None = None,
        provenance: Mapping[str, Any] | None = None,
    ) -> Path:
        """Write the arguments to the manifest, and move the model to its location.

        Deletes the checkpoints, and returns `output_directory`.
        """
        write_manifest(self.model_directory, method, settings, sources, parameters, provenance)
        self._check_output_directory()
        if self.output_directory.exists():
            backup_directory = self.scratch_directory / "replaced"
            shutil.rmtree(backup_directory, ignore_errors=True)
            self.output_directory.rename(backup_directory)
        self.model_directory.rename(self.output_directory)
        shutil.rmtree(self.scratch_directory)
        return self.output_directory

    def _discard_other_run(self, run_hash: str) -> None:
        directory = self.scratch_directory
        if not directory.exists() or not any(directory.iterdir()):
            return
        hash_path = directory / RUN_HASH_FILE
        if not hash_path.is_file():
            raise MadkhalError(f"{directory} exists and is not a training run: move it, or change --out")
        if hash_path.read_text() == run_hash:
            return
        has_checkpoints = any(path not in (hash_path, self.model_directory) for path in directory.iterdir())
        if has_checkpoints and not self._overwrite:
            raise MadkhalError(
                f"{directory} contains an unfinished run with other settings or data: "
                "repeat that command to resume it, or pass --overwrite to discard it"
            )
        shutil.rmtree(directory)

    def _check_output_directory(self) -> None:
        directory = self.output_directory
        if not directory.exists() or (directory.is_dir() and not any(directory.iterdir())):
            return
        if not (directory / MANIFEST_FILE).is_file():
            raise MadkhalError(f"{directory} exists and is not a model: choose another --out")
        if not self._overwrite:
            raise MadkhalError(f"{directory} already contains a model: pass --overwrite to replace it")
        model_file_names = {MANIFEST_FILE, *open_model(directory).checksums}
        for path in sorted(directory.iterdir()):
            if path.name not in model_file_names and not path.name.startswith(".DS_"):
                raise MadkhalError(f"{path} is not part of the model and would be deleted: move it first")
