"""What the systems count: the HMM's events, and the networks' input and output vocabularies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from madkhal.corpora.files import read_numbered_lines
from madkhal.papers.hmm import START_STATE, HmmCounts
from madkhal.papers.settings import Settings
from madkhal.papers.word_ids import UNKNOWN_ID, get_context_form, is_context_word
from madkhal.text.orthography import remove_diacritics
from madkhal.training.papers.examples import Examples

_ARABIC_WORD = re.compile("[\u0621-\u064a]+")


def count_hmm_events(examples: Examples) -> HmmCounts:
    """Count the transitions and emissions of `examples`. An unlabelled Arabic word breaks the chain."""
    transitions: dict[str, Counter[str]] = defaultdict(Counter)
    emissions: dict[str, Counter[str]] = defaultdict(Counter)
    for words, labels in zip(examples.words, examples.gold_lemmas, strict=True):
        previous_state: str | None = START_STATE
        for word, gold_lemmas in zip(words, labels, strict=True):
            if word.is_arabic and not gold_lemmas:
                previous_state = None
                continue
            form = get_context_form(word)
            state = gold_lemmas[0] if gold_lemmas else form
            emissions[state][form] += 1
            if previous_state is not None:
                transitions[previous_state][state] += 1
            previous_state = state
    distinct_words = {word for words in examples.words for word in words if word.is_arabic}
    pairs = sorted({(lemma, word.form) for word in distinct_words for lemma in word.lemmas})
    unseen_forms = Counter(lemma for lemma, form in pairs if form not in emissions.get(lemma, ()))
    return HmmCounts(transitions=dict(transitions), emissions=dict(emissions), unseen_forms=unseen_forms)


def count_words(paths: Iterable[Path]) -> Counter[str]:
    """Count the Arabic words, without diacritics, of the plain text in `paths`."""
    counts: Counter[str] = Counter()
    for path in paths:
        for _, line in read_numbered_lines(path):
            counts.update(_ARABIC_WORD.findall(remove_diacritics(line)))
    return counts


def build_vocabulary(
    examples: Examples, plain_text_counts: Counter[str], settings: Settings
) -> dict[str, int]:
    """Return the id of each frequent word. One that is only in `plain_text_counts` gets UNKNOWN_ID."""
    training_counts = Counter(
        get_context_form(word)
        for words in examples.words
        for word in words
        if is_context_word(word, settings)
    )
    forms = [form for form, _ in (training_counts + plain_text_counts).most_common(settings.vocabulary_size)]
    trained_forms = [form for form in forms if form in training_counts]
    word_ids = {form: word_id for word_id, form in enumerate(trained_forms, UNKNOWN_ID + 1)}
    return {form: word_ids.get(form, UNKNOWN_ID) for form in forms}


def list_lemma_classes(examples: Examples, settings: Settings) -> list[str]:
    """Return the lemma of each output class.

    With the filter, the lemmas that occur once in `examples` share the first class with the unseen ones,
    so that training estimates how often such a reading is correct.
    """
    counts = Counter(lemmas[0] for labels in examples.gold_lemmas for lemmas in labels if lemmas)
    if settings.filter:
        return ["", *(lemma for lemma, count in counts.most_common() if count > 1)]
    return [lemma for lemma, _ in counts.most_common()]
