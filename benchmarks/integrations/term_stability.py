"""How many frequent words get another lemma term when a query drops their article, or has ه for ة."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from common import create_argument_parser, print_table, read_paragraphs

from madkhal import Lemmatizer
from madkhal.corpora import read_corpus
from madkhal.text.orthography import get_letters_key, remove_diacritics

FREQUENT_WORD_COUNT = 10_000
MIN_NOUN_LETTERS = 2
ARTICLE = "ال"
GOLD_FILES = ["padt-train.tsv", "zaebuc-train.tsv", "barectb-train.tsv.gz", "pud-train.tsv.gz"]

type GoldLemmas = dict[str, Counter[str]]  # for each written word, the letters of its lemmas


class Change(NamedTuple):
    word: str
    variant: str
    is_homograph: bool


def find_frequent_words(data_directory: Path) -> list[str]:
    words = re.findall("[ء-ي]+", remove_diacritics("\n".join(read_paragraphs(data_directory))))
    return [word for word, _ in Counter(words).most_common(FREQUENT_WORD_COUNT)]


def read_gold_lemmas(data_directory: Path) -> GoldLemmas:
    gold_lemmas: GoldLemmas = defaultdict(Counter)
    for sentence in read_corpus([data_directory / "gold" / name for name in GOLD_FILES]):
        for token in sentence:
            gold_lemmas[remove_diacritics(token.word)].update(map(get_comparison_key, token.lemmas[:1]))
    return gold_lemmas


def get_comparison_key(lemma: str) -> str:
    return get_letters_key(lemma).removeprefix(ARTICLE)


def drop_article(lemmatizer: Lemmatizer, word: str) -> str | None:
    if not word.startswith(ARTICLE) or len(word) < len(ARTICLE) + MIN_NOUN_LETTERS:
        return None
    has_article = lemmatizer.analyze(word)[0].segments[0] == ARTICLE  # unlike التزام and الذي
    return word.removeprefix(ARTICLE) if has_article else None


def type_ha(_: Lemmatizer, word: str) -> str | None:
    return word[:-1] + "ه" if word.endswith("ة") else None


def is_homograph(lemmatizer: Lemmatizer, word: str, variant: str, gold_lemmas: GoldLemmas) -> bool:
    """Return whether the corpora label `variant` mostly with another lemma than that of `word`."""
    if not gold_lemmas[variant]:
        return False
    lemmas = gold_lemmas[word] or Counter(map(get_comparison_key, lemmatizer.lemmatize(word)))
    return gold_lemmas[variant].most_common(1)[0][0] not in lemmas


def find_changes(lemmatizer: Lemmatizer, variants: dict[str, str], gold_lemmas: GoldLemmas) -> list[Change]:
    return [
        Change(word=word, variant=variant, is_homograph=is_homograph(lemmatizer, word, variant, gold_lemmas))
        for word, variant in variants.items()
        if lemmatizer.terms(word, roots=False) != lemmatizer.terms(variant, roots=False)
    ]


def main() -> None:
    parser = create_argument_parser(__doc__)
    parser.add_argument("--model", metavar="DIR", help="a trained model (default: the built-in one)")
    parser.add_argument("--list", action="store_true", help="print each word that changes")
    arguments = parser.parse_args()
    lemmatizer = Lemmatizer(arguments.model)
    words = find_frequent_words(arguments.data)
    gold_lemmas = read_gold_lemmas(arguments.data)
    edits: dict[str, Callable[[Lemmatizer, str], str | None]] = {
        "The article dropped": drop_article,
        "ة typed as ه": type_ha,
    }
    rows = []
    for name, edit in edits.items():
        variants = {word: variant for word in words if (variant := edit(lemmatizer, word))}
        changes = find_changes(lemmatizer, variants, gold_lemmas)
        errors = [change for change in changes if not change.is_homograph]
        rows.append(
            [name, len(variants), *(f"{len(items) / len(variants):.1%}" for items in (changes, errors))]
        )
        if arguments.list:
            for word, variant, is_excused in changes:
                terms = lemmatizer.terms(f"{word} {variant}", roots=False)
                print(word, variant, *terms, "homograph" if is_excused else "error", sep="\t")
    print_table(["Spelling", "Words", "Another term", "Homographs aside"], rows)


if __name__ == "__main__":
    main()
