"""Stems for a lemma that Camel Morph lacks, in the categories of its grammar."""

from collections.abc import Iterable

from madkhal.morphology.types import Host
from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources.conjugations import Conjugation, ConjugationIndex
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import format_features, spell_lemma
from madkhal.training.sources.names import create_name_stem
from madkhal.training.sources.nominal_stems import NominalStem, derive_plural_stems, derive_singular_stems
from madkhal.training.sources.prefixes import PERSON_FORM_LENGTH


class StemDeriver:
    """Inflects new lemmas. `model_stems` is the layer "camel-morph", whose verbs are the models."""

    def __init__(self, model_stems: Iterable[StemEntry]) -> None:
        self.conjugations = ConjugationIndex(model_stems)

    def derive_stems(
        self,
        lemma: str,
        pos: str,
        *,
        plural: str = "",
        imperfect: str = "",
        gloss: str = "",
        root: str | None = None,
    ) -> list[StemEntry]:
        """The stems of a NOUN, ADJ, PROPN or VERB; none for another `pos`, or a verb with no model.

        With `plural`, a broken plural, they are that plural's stems alone. `imperfect`, such as يَكْتُب,
        selects a verb's conjugation, which is otherwise the commonest for its shape.
        """
        lemma = spell_lemma(lemma, pos)
        if pos == "VERB":
            conjugation = self._select_conjugation(lemma, imperfect)
            return create_verb_stems(lemma, conjugation, gloss=gloss, root=root)
        if pos == "PROPN":
            return [create_name_stem(lemma, gloss)]
        if pos in ("NOUN", "ADJ"):
            return create_nominal_stems(
                lemma, pos, plural=normalize_lemma(plural, pos), gloss=gloss, root=root
            )
        return []

    def _select_conjugation(self, lemma: str, imperfect: str) -> Conjugation:
        conjugations = self.conjugations.find_conjugations(lemma)
        form = normalize_lemma(imperfect, "NOUN")[PERSON_FORM_LENGTH:]
        for conjugation in conjugations:
            if any(
                stem.form == form and stem.host is Host.IMPERFECT and stem.is_active for stem in conjugation
            ):
                return conjugation
        return conjugations[0] if conjugations else ()


def create_verb_stems(
    lemma: str, conjugation: Conjugation, *, gloss: str, root: str | None
) -> list[StemEntry]:
    return [
        StemEntry(
            form=stem.form,
            category=stem.category,
            host=stem.host,
            lemma=lemma,
            pos="VERB",
            root=root,
            gloss=gloss,
            features=stem.features,
        )
        for stem in conjugation
    ]


def create_nominal_stems(
    lemma: str, pos: str, *, plural: str = "", gloss: str = "", root: str | None = None
) -> list[StemEntry]:
    """The stems of `plural`, or else of `lemma`. Both are spelled as `normalize_lemma` does."""
    stems: list[NominalStem] = derive_plural_stems(plural) if plural else derive_singular_stems(lemma, pos)
    features = format_features(
        Gender="Fem" if lemma.endswith("ة") else "Masc",
        Number="Plur" if plural else "Sing",
    )
    return [
        StemEntry(
            form=stem.form,
            category=stem.category,
            host=Host.NOUN,
            lemma=lemma,
            pos=pos,
            root=root,
            gloss=gloss,
            features=features,
            is_lenient=(plural or lemma).isalpha(),
        )
        for stem in stems
    ]
