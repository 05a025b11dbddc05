"""The build hook that compiles the hot modules with mypyc. Without a C compiler, the wheel is pure Python."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILED_MODULES = {
    "text": ["characters", "ligatures", "orthography", "spellings", "token_types", "tokenizer"],
    "morphology": [
        "analysis_order",
        "analyzer",
        "backoff",
        "diacritics",
        "diacritization",
        "generation",
        "grammar",
        "inflections",
        "join_costs",
        "joined_words",
        "lexicon",
        "ligature_repair",
        "patterns",
        "records",
        "segmentation",
        "spelling_edits",
        "syntactic_words",
        "tables",
        "templates",
        "types",
        "word_frequencies",
    ],
    "disambiguation": [
        "candidates",
        "encoded_words",
        "features",
        "inflection_features",
        "inflection_ranking",
        "inflection_weights",
        "networks",
        "neural",
        "protocol",
        "tagging",
    ],
    "runtime": [
        "analysis_references",
        "arrays",
        "attribute_sources",
        "attributes",
        "isolated_words",
        "precomputed",
        "result_builder",
        "tagged_words",
        "token_builder",
        "word_cache",
        "word_forms",
    ],
    "io": [
        "cells",
        "concordance",
        "conllu_writer",
        "context",
        "json_tokens",
        "sentences",
        "tagged_lines",
        "token_fields",
        "token_records",
        "tsv_tokens",
        "word_counts",
    ],
    "search": ["encoding", "indexer", "lemma_choice", "lemma_terms", "names", "records", "word_parts"],
}
MYPY_OPTIONS = ["--ignore-missing-imports", "--follow-imports=silent"]
SETUP_SCRIPT = """
import sys
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify(sys.argv[1:], debug_level="0", group_name="madkhal._compiled")
for extension in extensions:
    if sys.platform != "win32":  # a fused multiply-add would round differently from the interpreter
        extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
setup(name="madkhal", packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])
"""
MAX_LOG_CHARACTERS = 2000


class CompileHook(BuildHookInterface):
    """Adds extension modules to a normal wheel. It writes nothing into the source tree."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Compile, unless `version` is "editable", and list the extension modules in `build_data`."""
        self._temporary_directory = tempfile.TemporaryDirectory(prefix="madkhal-build-")
        if version == "editable" or os.environ.get("MADKHAL_PURE_PYTHON") == "1":
            return
        build_directory = Path(self._temporary_directory.name)
        try:
            extension_paths = compile_modules(Path(self.root, "src", "madkhal"), build_directory)
        except subprocess.CalledProcessError as error:
            log = error.stdout[-MAX_LOG_CHARACTERS:]
            self.app.display_warning(f"{log}\nmadkhal: compilation failed, so this build is pure Python")
            return
        for path in extension_paths:
            build_data["force_include"][str(path)] = path.relative_to(build_directory).as_posix()
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the temporary directory."""
        self._temporary_directory.cleanup()


def compile_modules(package_directory: Path, build_directory: Path) -> list[Path]:
    """Compile a copy of `package_directory` in `build_directory`, and return the extension modules."""
    ignore = shutil.ignore_patterns("builtin", "data", "__pycache__")
    shutil.copytree(package_directory, build_directory / "madkhal", ignore=ignore)
    paths = [f"madkhal/{package}/{name}.py" for package, names in COMPILED_MODULES.items() for name in names]
    subprocess.run(
        [sys.executable, "-c", SETUP_SCRIPT, *MYPY_OPTIONS, *paths],
        cwd=build_directory,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=True,
    )
    return sorted((build_directory / "madkhal").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"))
