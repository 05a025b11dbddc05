"""Opening the model directories of earlier releases. A migration happens in memory and writes nothing."""

from typing import Any


def migrate_manifest(manifest: dict[str, Any]) -> dict[str, Any]:
    """Return `manifest` with the keys of the current format."""
    if int(manifest["format"]) > 1:
        return manifest
    parameters = {}
    if manifest["method"] == "default":  # these were constants in the code
        radius = int(manifest["settings"]["reach"])
        parameters = {
            "beam": 6.5,
            "min-probability-ratio": 0.004,
            "window-offsets": [offset for offset in range(-radius, radius + 1) if offset],
            "temperature": 1.5,
            "settled-tag-lead": 4.0,
            "max-tags": 13,
            "max-tag-gap": 48.0,
            "name-lead": 2.0,
            "tagged-hosts": ["noun", "particle"],
            "evidence-size": 13,
            "pair-bits": 18,
        }
    return manifest | {"parameters": parameters, "provenance": {}}
