"""A documented import path of `settings_for`."""

from madkhal.papers.settings import settings_for

__all__ = ["settings_for"]
