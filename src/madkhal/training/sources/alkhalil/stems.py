"""The layer of AlKhalil's stems, and its grammar."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, product

from farahidi.lexicon import Lexicon, load_map
from farahidi.lm import MAP_LEMMA

from madkhal.morphology.types import REGULAR_PARTICLE, Host
from madkhal.text.orthography import FATHA, get_vowels_key, normalize_lemma, remove_diacritics
from madkhal.training.sources.alkhalil.paradigms import generate_spellings
from madkhal.training.sources.alkhalil.tables import InflectedStem, read_derived_stems, read_listed_nouns
from madkhal.training.sources.entries import SourceLexicon, StemEntry
from madkhal.training.sources.fields import normalize_form, normalize_root
from madkhal.training.sources.paradigms import GrammarBuilder, Paradigm, select_category
from madkhal.training.sources.prefixes import LI
from madkhal.training.sources.regular import add_regular_paradigms

# A lemma that AlKhalil's corpus lacks is kept if the user's has these affixes around it this often.
# Shorter lemmas match by chance.
_MIN_WORD_COUNT = 2
_MIN_NOUN_LETTER_COUNT = 4
_MIN_VERB_LETTER_COUNT = 5
_NOUN_AFFIXES = list(product(("", "و", "ال", "وال"), ("", "ة", "ات", "ين", "ون")))
_VERB_AFFIXES = [*product(("ي", "وي"), ("", "ون")), *product(("", "و", "ا", "وا"), ("ت", "وا"))]

_UNVOWELLED_WASL = re.compile("^ا(?=.[\u0651\u0652]|.[\u064e\u0650]\u0651)")
_NO_ENCLITIC_CLASS = "C1"


def build_lexicon(corpus_lemmas: set[str], word_counts: Mapping[str, int]) -> SourceLexicon:
    """Keep the derived lemmas that are in AlKhalil's `corpus_lemmas`, or have forms in `word_counts`."""
    lexicon = Lexicon()
    attested_lemmas = corpus_lemmas | set(load_map(MAP_LEMMA))
    noun_stems = _find_stems(word_counts, _NOUN_AFFIXES)
    verb_stems = _find_stems(word_counts, _VERB_AFFIXES)

    def is_attested(lemma: str, is_verb: bool) -> bool:
        if lemma in attested_lemmas:
            return True
        letters = remove_diacritics(lemma).removesuffix("ة")
        if is_verb:
            return len(letters) >= _MIN_VERB_LETTER_COUNT and letters.removeprefix("ا") in verb_stems
        return len(letters) >= _MIN_NOUN_LETTER_COUNT and letters in noun_stems

    builder = GrammarBuilder()
    add_regular_paradigms(builder)
    stems = list(_read_particles(lexicon, builder))
    for inflected_stem in chain(read_derived_stems(lexicon, is_attested), read_listed_nouns(lexicon)):
        for part in _separate_feminine(inflected_stem):
            stems.extend(_create_entries(part, builder))
    return SourceLexicon(grammar=builder.build_grammar(), layers={"alkhalil": list(dict.fromkeys(stems))})


def _find_stems(word_counts: Mapping[str, int], affixes: list[tuple[str, str]]) -> set[str]:
    counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        for prefix, suffix in affixes:
            if word.startswith(prefix) and word.endswith(suffix):
                counts[word.removeprefix(prefix).removesuffix(suffix)] += count
    return {stem for stem, count in counts.items() if count >= _MIN_WORD_COUNT}


def _separate_feminine(inflected_stem: InflectedStem) -> Iterator[InflectedStem]:
    """AlKhalil files a feminine noun under the masculine, مَقْبَرَة under مَقْبَر. Give it its own lemma."""
    stem, inflections, _ = inflected_stem
    if (
        stem.pos == "NOUN"
        and any(inflection.form.endswith("ة") for inflection in inflections)
        and get_vowels_key(stem.form) == get_vowels_key(stem.lemma)
    ):
        feminine = frozenset(inflection for inflection in inflections if "Gender=Fem" in inflection.features)
        lemma = stem.form + ("ة" if stem.form.endswith("ا") else FATHA + "ة")
        yield inflected_stem._replace(stem=stem._replace(lemma=lemma), inflections=feminine)
        inflections -= {inflection for inflection in feminine if not inflection.form.endswith("ات")}
    yield inflected_stem._replace(inflections=inflections)


def _create_entries(inflected_stem: InflectedStem, builder: GrammarBuilder) -> Iterator[StemEntry]:
    stem, inflections, root = inflected_stem
    lemma = stem.lemma if stem.pos == "PROPN" else _UNVOWELLED_WASL.sub("اِ", stem.lemma)
    for spelling in generate_spellings(stem, inflections):
        for form, paradigm in _elide_article(*spelling) if stem.pos == "PROPN" else [spelling]:
            if not paradigm.endings:
                continue
            category = builder.add_paradigm(paradigm)
            yield StemEntry(
                form=normalize_form(form),
                category=select_category(category, form) if stem.host is Host.NOUN else category,
                host=stem.host,
                lemma=normalize_lemma(lemma, stem.pos),
                pos=stem.pos,
                root=normalize_root(root or ""),
                features=stem.features,
            )


def _read_particles(lexicon: Lexicon, builder: GrammarBuilder) -> Iterator[StemEntry]:
    """AlKhalil's tool words, and its forms of الله."""
    bound = builder.get_paradigm(REGULAR_PARTICLE)
    free = bound._replace(endings=frozenset(ending for ending in bound.endings if not ending.enclitics))
    rows = [
        (
            word,
            normalize_lemma(word["lemma"]),
            "PART",
            free if word["encClass"] == _NO_ENCLITIC_CLASS else bound,
        )
        for word in lexicon.list("toolwords_voweled")
    ]
    rows += [(word, "اللّٰه", "PROPN", free) for word in lexicon.map("exceptional").values()]
    for word, lemma, pos, word_paradigm in rows:
        for form, paradigm in _elide_article(word["voweledform"], word_paradigm):
            yield StemEntry(
                form=normalize_form(form),
                category=builder.add_paradigm(paradigm),
                host=Host.PARTICLE,
                lemma=lemma,
                pos=pos,
                root=normalize_root(word.get("root") or ""),
            )


def _elide_article(form: str, paradigm: Paradigm) -> Iterator[tuple[str, Paradigm]]:
    """Yield `form`, and its spelling after لِ if it begins with the article: للذي."""
    yield form, paradigm
    if form.startswith("ال"):
        yield form.removeprefix("ا"), paradigm._replace(prefix_categories=frozenset([LI]))
