"""The checksum that tells an index when to rebuild."""

import hashlib
import json
from collections.abc import Mapping

from madkhal.model.manifest import Model, open_model
from madkhal.morphology.user_entries import Entry

TERM_RULES_VERSION = 1  # to be raised whenever the same model gives a word other terms
CHECKSUM_DIGITS = 16


def compute_checksum(model: Model, entries: Mapping[str, Entry]) -> str:
    """Return a hash of the files of `model`, the user's `entries` and TERM_RULES_VERSION."""
    models = [model, open_model()] if model.method == "char-stemmer" else [model]
    description = {
        "models": [[item.method, item.parameters, item.checksums] for item in models],
        "entries": list(entries.items()),  # of two entries that match a word, the first wins
        "rules": TERM_RULES_VERSION,
    }
    return hashlib.sha256(json.dumps(description, sort_keys=True).encode()).hexdigest()[:CHECKSUM_DIGITS]
