"""A model is a directory: `model.json` describes it and lists every other file with its checksum."""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from madkhal.errors import ModelError
from madkhal.model.migrations import migrate_manifest
from madkhal.runtime.arrays import Array

FORMAT_VERSION = 2
MANIFEST_FILE = "model.json"
BUILT_IN_DIRECTORY = Path(__file__).parent / "builtin"


class Source(NamedTuple):
    """Something that a model was made from."""

    name: str
    credit: str = ""
    terms: str = ""


class Model(NamedTuple):
    """An opened model directory."""

    directory: Path
    format_version: int
    method: str
    settings: dict[str, Any]  # what it was trained with
    parameters: dict[str, Any]  # what it runs with
    provenance: dict[str, Any]  # the code and data that it was built from
    sources: tuple[Source, ...]
    checksums: dict[str, int]

    def read_array(self, name: str, is_mapped: bool = False) -> Array:
        """Return the bytes of the model's file `name`, checked against the manifest.

        An array that `is_mapped` is faster to get, but changes if the file does: copy from it, and drop it.
        """
        if name not in self.checksums:
            raise self._create_error(f"{MANIFEST_FILE} does not list {name}")
        path = self.directory / name
        try:
            data = (
                np.memmap(path, mode="r")
                if is_mapped and path.stat().st_size
                else np.fromfile(path, np.uint8)
            )
        except OSError as error:
            raise self._create_error(f"{name}: {error.strerror}") from None
        if zlib.crc32(data.data) != self.checksums[name]:
            raise self._create_error(f"{name} does not match its checksum")
        data.flags.writeable = False
        return data

    def read(self, name: str) -> bytes:
        return self.read_array(name).tobytes()

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def _create_error(self, cause: str) -> ModelError:
        return ModelError(f"the model in {self.directory} is damaged: {cause}")


def open_model(directory: str | os.PathLike[str] | None = None) -> Model:
    """Read the manifest in `directory`; by default, the built-in model's."""
    path = BUILT_IN_DIRECTORY if directory is None else Path(directory).absolute()
    if not (path / MANIFEST_FILE).is_file():
        cause = f"it has no {MANIFEST_FILE}" if path.is_dir() else "there is no such directory"
        raise ModelError(f"{path} is not a model: {cause}")
    try:
        manifest = json.loads((path / MANIFEST_FILE).read_bytes())
        version = int(manifest["format"])
        if version <= FORMAT_VERSION:
            manifest = migrate_manifest(manifest)
            return Model(
                directory=path,
                format_version=version,
                method=str(manifest["method"]),
                settings=dict(manifest["settings"]),
                parameters=dict(manifest["parameters"]),
                provenance=dict(manifest["provenance"]),
                sources=tuple(
                    Source(item["name"], item["credit"], item["terms"]) for item in manifest["sources"]
                ),
                checksums=dict(manifest["files"]),
            )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {path} is damaged: cannot read {MANIFEST_FILE} ({error!r})") from None
    raise ModelError(
        f"the model in {path} has format {version}, but this madkhal reads up to {FORMAT_VERSION}: "
        "upgrade madkhal"
    )


def write_manifest(
    directory: Path,
    method: str,
    settings: Mapping[str, Any],
    sources: Iterable[Source],
    parameters: Mapping[str, Any] | None = None,
    provenance: Mapping[str, Any] | None = None,
) -> None:
    """Make a model of the files that are in `directory`."""
    paths = sorted(path for path in directory.iterdir() if path.name != MANIFEST_FILE)
    manifest = {
        "format": FORMAT_VERSION,
        "method": method,
        "settings": dict(settings),
        "parameters": dict(parameters or {}),
        "provenance": dict(provenance or {}),
        "sources": [{"name": name, "credit": credit, "terms": terms} for name, credit, terms in sources],
        "files": {path.name: zlib.crc32(path.read_bytes()) for path in paths},
    }
    (directory / MANIFEST_FILE).write_text(json.dumps(manifest, ensure_ascii=False, indent=1) + "\n", "utf-8")
