"""The user's entries whose keys have several words."""

from typing import Final, NamedTuple

from madkhal.search.records import Occurrence, Parts

_JOINERS: Final = " \t\n\r\xa0-"


class _Phrase(NamedTuple):
    lemma_terms: list[str]
    separators: str  # the characters that may stand between its words
    replacement: Parts


class PhraseTable:
    """A phrase matches any forms of its words, and the longest match wins."""

    def __init__(self) -> None:
        self._phrases: dict[str, list[_Phrase]] = {}  # by the first lemma term, the longest first

    def add_phrase(self, key: str, parts: Parts, replacement: Parts) -> None:
        """Replace `parts`, which are those of `key`."""
        punctuation = "".join(character for character in key if not character.isalnum())
        phrase = _Phrase(
            lemma_terms=[part.lemma_term for part in parts],
            separators=_JOINERS + punctuation,
            replacement=replacement,
        )
        phrases = self._phrases.setdefault(phrase.lemma_terms[0], [])
        phrases.append(phrase)
        phrases.sort(key=lambda phrase: -len(phrase.lemma_terms))

    def replace_phrases(self, text: str, occurrences: list[Occurrence]) -> list[Occurrence]:
        """Return `occurrences`, which are in `text`, with each phrase's replaced."""
        results: list[Occurrence] = []
        next_index = 0
        for index, occurrence in enumerate(occurrences):
            if index < next_index:
                continue
            for phrase in self._phrases.get(occurrence.part.lemma_term, ()):
                words = occurrences[index : index + len(phrase.lemma_terms)]
                if _matches_phrase(phrase, text, words):
                    for part in phrase.replacement:
                        results.append(Occurrence(part=part, start=occurrence.start, end=words[-1].end))
                    next_index = index + len(words)
                    break
            else:
                results.append(occurrence)
        return results


def _matches_phrase(phrase: _Phrase, text: str, words: list[Occurrence]) -> bool:
    if [word.part.lemma_term for word in words] != phrase.lemma_terms:
        return False
    gaps = [text[words[index - 1].end : words[index].start] for index in range(1, len(words))]
    return not "".join(gaps).strip(phrase.separators)
