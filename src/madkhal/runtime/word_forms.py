"""What an analysis says besides its lemma. Callers who ask only for lemmas never come here."""

import sys
from collections.abc import Callable
from typing import final

from mypy_extensions import mypyc_attr

from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.records import Analysis
from madkhal.morphology.segmentation import segment_word
from madkhal.morphology.types import Host, Origin
from madkhal.morphology.user_dictionary import UserDictionary
from madkhal.runtime.analysis_references import AnalysisReference, RecentAnalyses
from madkhal.runtime.tagged_words import InflectionModel, TaggedWord
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import get_vocative_segments
from madkhal.text.tokenizer import starts_with_arabic_letter

WordStemmer = Callable[[list[str]], list[str]]


@final
@mypyc_attr(acyclic=True)
class WordForm:
    """A token under one analysis: the fields of a result that do not depend on its position."""

    __slots__ = (
        "has_user_pos",
        "is_known",
        "is_particle",
        "is_user_entry",
        "is_word",
        "lemma",
        "other_tagged_words",
        "pos",
        "proclitic_count",
        "reference",
        "root",
        "segments",
        "stem",
        "tagged_word",
        "text",
    )

    def __init__(self, token: str, analysis: Analysis, root: str | None) -> None:
        paradigm = analysis.stem.paradigm
        segmentation = segment_word(analysis)
        vocative = get_vocative_segments(token, analysis.spelling.letters)
        self.reference: AnalysisReference | None = None  # to `analysis`; the factory sets it for a word
        self.text = token
        self.lemma = analysis.stem.lemma
        self.pos = paradigm.pos
        self.root = root
        self.stem = segmentation.stem
        self.segments = vocative + segmentation.segments if vocative else segmentation.segments
        self.proclitic_count = len(vocative) + segmentation.proclitic_count
        self.is_word = paradigm.origin is not Origin.NON_WORD
        self.is_particle = paradigm.host is Host.PARTICLE
        self.is_known = paradigm.origin is Origin.DICTIONARY
        if not self.is_word:
            self.is_known = not starts_with_arabic_letter(self.lemma)
        self.is_user_entry = False
        self.has_user_pos = False  # so context does not change it
        self.tagged_word: TaggedWord | None = None  # under the first tag that a Token needs
        self.other_tagged_words: dict[str, TaggedWord] | None = None  # by tag; most words have only one


@final
class WordFormFactory:
    """Describes analyses, with the user's entries and a trained stemmer's stems in place of the lexicon's."""

    def __init__(
        self,
        *,
        analyzer: Analyzer,
        user_dictionary: UserDictionary | None,
        stemmer: WordStemmer | None,
        inflection_model: InflectionModel,
    ) -> None:
        self.inflection_model = inflection_model
        self.user_dictionary = user_dictionary
        self._analyzer = analyzer
        self._lexicon = analyzer.lexicon
        self._recent_analyses = RecentAnalyses()
        self._stemmer = stemmer

    def create_forms(self, tokens: list[str], analyses: list[Analysis]) -> list[WordForm]:
        """Describe each of `tokens` under its analysis in `analyses`."""
        forms = [self._create_form(token, analyses[index]) for index, token in enumerate(tokens)]
        if self._stemmer is not None:
            self._replace_stems(forms, self._stemmer)
        return forms

    def get_tagged_word(self, form: WordForm, pos: str) -> TaggedWord:
        """Return the source of the attributes of `form`, where context has tagged it `pos`."""
        word = form.tagged_word
        if word is None:
            word = self._create_word_in_context(form, pos)
            form.tagged_word = word
        elif word.pos != pos:
            if form.other_tagged_words is None:
                form.other_tagged_words = {}
            word = form.other_tagged_words.get(pos)
            if word is None:
                word = self._create_word_in_context(form, pos)
                form.other_tagged_words[pos] = word
        return word

    def create_tagged_word(self, form: WordForm, pos: str) -> TaggedWord:
        return TaggedWord(
            model=self.inflection_model,
            text=form.text,
            lemma=form.lemma,
            pos=pos,
            stem=form.stem,
            root=form.root,
            segments=form.segments,
            is_known=form.is_known,
            reference=form.reference,
        )

    def create_unanalyzed_word(self, form: WordForm, lemma: str, pos: str) -> TaggedWord:
        """Return the word of `form` under a `lemma` that the lexicon does not give it."""
        return TaggedWord(
            model=self.inflection_model,
            text=form.text,
            lemma=lemma,
            pos=pos,
            stem=form.stem,
            root=None,
            segments=form.segments,
            is_known=False,
            reference=None,
        )

    def _create_word_in_context(self, form: WordForm, pos: str) -> TaggedWord:
        word = self.create_tagged_word(form, pos)
        if form.is_particle and not form.has_user_pos:
            word.enable_retagging()
        return word

    def _replace_stems(self, forms: list[WordForm], stemmer: WordStemmer) -> None:
        word_forms = []
        words = []
        for form in forms:
            if form.reference is not None:
                word_forms.append(form)
                words.append(remove_diacritics(form.reference.get_analysis(self._analyzer).spelling.text))
        for form, stem in zip(word_forms, stemmer(words), strict=True):
            form.stem = stem

    def _create_form(self, token: str, analysis: Analysis) -> WordForm:
        match = None if self.user_dictionary is None else self.user_dictionary.find_match(token, analysis)
        if match is None:
            root = self._lexicon.get_root(analysis.stem)
            form = WordForm(token, analysis, None if root is None else sys.intern(root))  # many share one
        else:
            analysis = match.analysis
            form = WordForm(token, analysis, match.entry.root)
            form.lemma = match.entry.lemma
            form.pos = match.entry.pos or form.pos
            form.is_known = True
            form.is_user_entry = True
            form.has_user_pos = match.entry.pos is not None
        if form.is_word:
            form.reference = self._recent_analyses.create_reference(analysis)
        return form
