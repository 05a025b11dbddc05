"""A distinct word under its chosen lemma and tag: its candidate inflections, and their attributes.

They are computed on demand, outside the pipeline's lock. Nothing here refers to the word cache, and each lazy
value is assigned once it is complete, so threads that race compute the same value twice at worst.
"""

import sys
from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.disambiguation.inflection_features import WordSummary, summarize_non_word
from madkhal.disambiguation.inflection_ranking import Candidate, InflectionRanker
from madkhal.disambiguation.inflection_weights import InflectionWeights
from madkhal.morphology.diacritization import diacritize_word, filter_by_diacritics
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.inflections import Inflection, InflectionFinder, InflectionType
from madkhal.morphology.syntactic_words import get_host_text
from madkhal.morphology.types import SyntacticWord
from madkhal.runtime.analysis_references import AnalysisReference
from madkhal.runtime.attributes import TokenAttributes, create_empty_attributes, create_host

_NO_CANDIDATES: Final[list[Candidate]] = []


@final
class InflectionModel:
    """What the attributes of all words are computed with."""

    def __init__(self, *, finder: InflectionFinder, weights: InflectionWeights) -> None:
        self.finder = finder
        self.ranker = InflectionRanker(weights)


@final
@mypyc_attr(acyclic=True)
class TaggedWord:
    """A distinct token with its chosen lemma and tag.

    It `is_resolved` once it is known to have at most one inflection. Any other word has a variant
    for each candidate, which is a resolved TaggedWord. Only a resolved word has attributes.
    """

    __slots__ = (
        "_candidates",
        "_inflection_index",
        "_inflections",
        "_prior_type",
        "_reference",
        "_summary",
        "_variants",
        "attributes",
        "has_several_tags",
        "is_known",
        "is_resolved",
        "lemma",
        "memo",
        "memo_key",
        "model",
        "pos",
        "root",
        "segments",
        "stem",
        "text",
    )

    def __init__(
        self,
        *,
        model: InflectionModel,
        text: str,
        lemma: str,
        pos: str,
        stem: str,
        root: str | None,
        segments: tuple[str, ...],
        is_known: bool,
        reference: AnalysisReference | None,
    ) -> None:
        """`reference` is None if `text` is no word, or if the lexicon does not give it that lemma."""
        self.is_resolved = reference is None
        self.has_several_tags = False  # as مَا has, so that the token's tag follows the chosen inflection
        self.is_known = is_known
        self.text = text
        self.pos = pos
        self.memo: object = None  # what `memo_key`, such as a formatter, has derived from this word
        self.memo_key: object = None
        self.attributes: TokenAttributes | None = None  # once a Token has read them
        self.lemma = lemma
        self.stem = stem
        self.root = root
        self.segments = segments
        self.model = model
        self._reference = reference
        self._inflections: list[Inflection] | None = None  # only until one of them is used
        self._inflection_index = 0  # of a resolved word's inflection
        self._candidates: list[Candidate] | None = None
        self._variants: list[TaggedWord | None] | None = None  # by index into the candidates
        self._prior_type: InflectionType | None = None  # of the inflection with the highest prior score
        self._summary: WordSummary | None = None

    def set_memo(self, key: object, memo: object) -> None:
        """Keep `memo` under `key`, in place of any other. Unlike the rest, this is not safe among threads."""
        self.memo_key = key
        self.memo = memo

    def enable_retagging(self) -> None:
        """If this word, a particle, has several tags, let context choose among them too."""
        tags = {inflection.analysis.stem.paradigm.pos for inflection in self.find_inflections()}
        self.has_several_tags = len(tags) > 1

    def find_inflections(self) -> list[Inflection]:
        """Return the inflections that fit the writer's vowels, by descending prior score."""
        reference = self._reference
        if reference is None:
            return []
        finder = self.model.finder
        analysis = reference.get_analysis(finder.analyzer)
        inflections = finder.find_inflections(analysis, self.pos)
        if len(inflections) == 1:
            return inflections
        if analysis.spelling.diacritics:
            inflections = filter_by_diacritics(inflections, analysis.spelling.diacritics)
        return self.model.ranker.sort_by_prior(inflections)

    def get_candidates(self) -> list[Candidate]:
        """Return the inflections among which context chooses, the likeliest out of context first.

        There are none if the word has only one inflection, and it is then resolved.
        """
        candidates = self._candidates
        if candidates is None:
            inflections = self.find_inflections()
            candidates = _NO_CANDIDATES
            if len(inflections) > 1:
                candidates = self.model.ranker.select_candidates(inflections, self.lemma)
            self._inflections = inflections
            self._prior_type = inflections[0].type
            self.is_resolved = len(inflections) == 1
            self._candidates = candidates
        return candidates

    def get_prior_features(self) -> Features | None:
        """Return the features of the inflection with the highest prior score; None without an analysis."""
        prior_type = self._get_prior_type()
        return None if prior_type is None else prior_type.features

    def get_summary(self) -> WordSummary:
        summary = self._summary
        if summary is None:
            prior_type = self._get_prior_type()
            if prior_type is None:
                summary = summarize_non_word(self.text, self.pos)
            else:
                summary = self.model.ranker.get_profile(prior_type).summarize_word(self.lemma, self.pos)
            self._summary = summary
        return summary

    def get_variant(self, index: int) -> TaggedWord:
        """Return this word under its candidate at `index`."""
        candidates = self.get_candidates()
        variants = self._variants
        if variants is None:
            variants = [None] * len(candidates)
            self._variants = variants
        variant = variants[index]
        if variant is None:
            variant = self._create_variant(candidates[index].index)
            variants[index] = variant
        return variant

    def resolve_alone(self) -> TaggedWord:
        """Return this word resolved out of context, if possible to an inflection that has its tag."""
        if self.is_resolved or not self.get_candidates():
            return self
        inflections = self._inflections or self.find_inflections()
        tags = [inflections[item.index].analysis.stem.paradigm.pos for item in self.get_candidates()]
        return self.get_variant(tags.index(self.pos) if self.pos in tags else 0)

    def get_attributes(self) -> TokenAttributes:
        attributes = self.attributes
        if attributes is None:
            attributes = self.compute_attributes()
            self.attributes = attributes
        return attributes

    def compute_attributes(self) -> TokenAttributes:
        """Return the attributes of this resolved word, without keeping them."""
        inflection = self._take_inflection()
        if inflection is None:
            return create_empty_attributes(self.text, self.lemma, self.pos)
        finder = self.model.finder
        affixes = inflection.affixes
        host_text = get_host_text(self.text, inflection)
        words: tuple[str, ...] = (host_text,)
        parts: tuple[SyntacticWord, ...] = (create_host(host_text, self.lemma, self.pos),)
        if affixes.has_clitics:
            parts = affixes.proclitics + parts + affixes.enclitics
            words = tuple([part.text for part in parts])
        return {
            "features": inflection.features,
            "gloss": self._get_gloss(inflection),
            "diacritized": diacritize_word(self.text, inflection) if finder.has_features else self.text,
            "syntactic_words": words,
            "syntactic_parts": parts,
            "is_dialect": inflection.is_dialect,
        }

    def find_gloss(self) -> str | None:
        """Return the gloss of this resolved word, without computing its other attributes."""
        inflection = self._take_inflection()
        return None if inflection is None else self._get_gloss(inflection)

    def _get_gloss(self, inflection: Inflection) -> str | None:
        gloss = self.model.finder.lexicon.get_gloss(inflection.analysis.stem)
        return None if gloss is None else sys.intern(gloss)  # many words share one

    def _take_inflection(self) -> Inflection | None:
        return None if self._reference is None else self._take_inflections()[self._inflection_index]

    def _take_inflections(self) -> list[Inflection]:
        """The inflections hold analyses and are seldom needed twice, so this releases them."""
        inflections = self._inflections
        self._inflections = None
        return inflections or self.find_inflections()

    def _create_variant(self, inflection_index: int) -> TaggedWord:
        """A particle's inflections do not depend on its tag, so the index is valid under another tag too."""
        inflections = self._take_inflections()
        paradigm = inflections[inflection_index].analysis.stem.paradigm
        variant = TaggedWord(
            model=self.model,
            text=self.text,
            lemma=self.lemma,
            pos=paradigm.pos if self.has_several_tags else self.pos,
            stem=self.stem,
            root=self.root,
            segments=self.segments,
            is_known=self.is_known,
            reference=self._reference,
        )
        variant.is_resolved = True
        variant._inflections = inflections
        variant._inflection_index = inflection_index
        return variant

    def _get_prior_type(self) -> InflectionType | None:
        if self._prior_type is None and self._reference is not None:
            self.get_candidates()
        return self._prior_type
