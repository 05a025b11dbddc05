"""Optional dependencies."""

from importlib.util import find_spec

from madkhal.errors import MissingExtraError


def require_extra(extra: str, *modules: str) -> None:
    """Name the install command if any of these top-level modules is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(module, extra)
