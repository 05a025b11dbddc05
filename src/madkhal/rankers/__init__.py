"""Choosing among a word's readings in context."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from madkhal.lexicon.tables import Lexicon
    from madkhal.model.manifest import Model
    from madkhal.rankers.base import Ranker


def load_ranker(model: Model, lexicon: Lexicon) -> Ranker:
    if model.method == "default":
        from madkhal.rankers.network import NetworkRanker

        return NetworkRanker(model, lexicon)
    from madkhal.rankers import papers
    from madkhal.rankers.adapter import SentenceAdapter

    return SentenceAdapter(lexicon, papers.load_ranker(model))
