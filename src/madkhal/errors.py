"""The errors that madkhal raises for bad input. The command line prints them as one line."""


class MadkhalError(ValueError):
    """Something that the user supplied cannot be used; the message names the cause."""


class ModelError(MadkhalError):
    """A model directory is missing, damaged or too new."""


class UsageError(MadkhalError):
    """A command's option has an invalid value, or conflicts with another."""


class MissingExtraError(MadkhalError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, module: str, extra: str) -> None:
        super().__init__(module, extra)
        self.module, self.extra = module, extra

    def __str__(self) -> str:
        return f'{self.module} is not installed: run  pip install ".[{self.extra}]"  in a clone of madkhal'
