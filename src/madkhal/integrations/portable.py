"""A lemmatizer by value, for a process that cannot rely on its model's directory."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from madkhal import Entry, Lemmatizer, get_default_lemmatizer
from madkhal.errors import ModelError
from madkhal.model.manifest import BUILT_IN_DIRECTORY, MANIFEST_FILE, Model
from madkhal.runtime.locks import create_fork_safe_lock

MAX_CACHED_LEMMATIZERS = 4
_cache: dict[object, Lemmatizer] = {}
_cache_lock = create_fork_safe_lock()


class Portable(NamedTuple):
    """A picklable copy of a model and its overrides.

    Attributes:
        files: The model's files by name. Empty for the built-in model, which every installation has.
        overrides: The user dictionary.
    """

    files: dict[str, bytes]
    overrides: dict[str, Entry]

    @classmethod
    def from_model(cls, model: Model, overrides: Mapping[str, Entry]) -> Portable:
        """Copy the files of `model`, and `overrides`."""
        files = {}
        if model.directory != BUILT_IN_DIRECTORY:
            files[MANIFEST_FILE] = (model.directory / MANIFEST_FILE).read_bytes()
            files |= {name: model.read(name) for name in model.checksums}
        return cls(files=files, overrides=dict(overrides))

    def write_files(self, directory: Path) -> None:
        """Write the model's files to `directory`."""
        directory.mkdir(exist_ok=True)
        for name, data in self.files.items():
            if Path(name).name != name:
                raise ModelError(f"the model is damaged: {name!r} is not a file name")
            (directory / name).write_bytes(data)

    def load_lemmatizer(self) -> Lemmatizer:
        """Return this process's cached instance. It has no directory, so it cannot be pickled."""
        if not self.files and not self.overrides:
            return get_default_lemmatizer()
        manifest = self.files.get(MANIFEST_FILE)  # it contains every file's checksum
        key = (manifest, tuple(self.overrides.items()))
        if lemmatizer := _cache.get(key):
            return lemmatizer
        lemmatizer = self._create_lemmatizer()  # it creates a fork-safe lock, so none may be held
        with _cache_lock:
            if key not in _cache and len(_cache) >= MAX_CACHED_LEMMATIZERS:
                del _cache[next(iter(_cache))]
            return _cache.setdefault(key, lemmatizer)

    def _create_lemmatizer(self) -> Lemmatizer:
        if not self.files:
            return Lemmatizer(overrides=self.overrides)
        with tempfile.TemporaryDirectory(prefix="madkhal-") as directory:
            self.write_files(Path(directory))
            return Lemmatizer(directory, overrides=self.overrides)
