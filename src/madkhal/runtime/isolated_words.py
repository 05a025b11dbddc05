"""Words that are read out of context, from the candidates that the word cache has for them."""

from typing import final

from madkhal.disambiguation.protocol import PADDING_ID, Disambiguator
from madkhal.morphology.user_dictionary import UserDictionary
from madkhal.morphology.user_entries import Entry
from madkhal.runtime.word_cache import WordCache


@final
class IsolatedWord:
    """The model's likeliest `lemma` among a word's `candidates`, and the user's `entry` that overrules it."""

    __slots__ = ("candidates", "entry", "joined_words", "lemma")

    def __init__(
        self, *, lemma: str, candidates: list[str], entry: Entry | None, joined_words: tuple[str, ...] = ()
    ) -> None:
        self.lemma = lemma
        self.candidates = candidates
        self.entry = entry
        self.joined_words = joined_words  # if it is several words run together; it then has no candidates

    def replace_lemma(self, lemma: str) -> IsolatedWord:
        return IsolatedWord(lemma=lemma, candidates=self.candidates, entry=self.entry)


def read_isolated_words(
    words: list[str],
    *,
    cache: WordCache,
    disambiguator: Disambiguator,
    user_dictionary: UserDictionary | None,
) -> list[IsolatedWord]:
    """Read each of `words` by itself."""
    word_ids: list[int] = [
        word_id for word_id in cache.encode_sentences([words]).word_ids if word_id != PADDING_ID
    ]
    table = cache.table
    choices = disambiguator.choose_alone(word_ids, table)
    results = []
    position = 0
    for word in words:
        joined = cache.joined_words.get(word)
        if joined is not None:
            results.append(IsolatedWord(lemma=word, candidates=[], entry=None, joined_words=joined.parts))
            position += len(joined.parts)
            continue
        row: int = choices.rows[position]
        entry = None
        if user_dictionary is not None:
            analysis = cache.restore_analysis(word, row)
            match = user_dictionary.find_match(word, analysis)
            entry = None if match is None else match.entry
        results.append(
            IsolatedWord(
                lemma=choices.other_lemmas.get(position, table.get_lemma(row)),
                candidates=table.list_lemmas(word_ids[position]),
                entry=entry,
            )
        )
        position += 1
    return results
