"""Splitting a dataset into a training set and a validation set."""

import random
from collections.abc import Sequence

from madkhal.errors import MadkhalError


def split_dataset[Item](
    items: Sequence[Item], validation_fraction: float, seed: int = 0
) -> tuple[list[Item], list[Item]]:
    """Return the training set and a random validation set, each in the order of `items`.

    A `validation_fraction` above zero selects at least one item, but at least one always remains for
    training. `seed` determines the selection.
    """
    if not 0 <= validation_fraction < 1:
        raise MadkhalError(
            f"the validation fraction must be at least 0 and below 1, not {validation_fraction}"
        )
    min_count = 1 if validation_fraction > 0 else 0
    max_count = max(len(items) - 1, 0)
    validation_count = min(max(round(len(items) * validation_fraction), min_count), max_count)
    validation_indices = set(random.Random(seed).sample(range(len(items)), validation_count))
    training_set = [item for index, item in enumerate(items) if index not in validation_indices]
    validation_set = [items[index] for index in sorted(validation_indices)]
    return training_set, validation_set
