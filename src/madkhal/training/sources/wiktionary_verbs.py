"""The verbs of a Wiktionary entry, identified by the conjugated forms that it lists."""

from madkhal.morphology.types import Host
from madkhal.text.orthography import DAMMA, FATHA, SHADDA, get_letters_key, normalize_lemma, remove_diacritics
from madkhal.training.sources.conjugations import Conjugation, ConjugationIndex
from madkhal.training.sources.derivation import create_verb_stems
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_form, spell_lemma
from madkhal.training.sources.inventory import MIN_UNATTESTED_LETTER_COUNT, Inventory
from madkhal.training.sources.prefixes import MADDA
from madkhal.training.sources.tables import Row

_FEMININE_PERFECT_ENDING = "َتْ"
_DAMMA_PREFIX_LETTER_COUNT = 4  # a verb of four letters has يُ in the active imperfect


class VerbConverter:
    """Adds an entry's verbs to `inventory`. A known verb gains an imperfect vowel that it lacks."""

    def __init__(self, inventory: Inventory, conjugations: ConjugationIndex) -> None:
        self._inventory = inventory
        self._conjugations = conjugations
        self._known_letters = {get_letters_key(lemma) for lemma in inventory.verbs}

    def convert_row(self, row: Row, gloss: str) -> list[StemEntry]:
        """`gloss` covers all the row's verbs, so it is used only where there is one."""
        forms = "\n" + normalize_form(row["forms"]).replace(" ", "\n")
        lemmas = dict.fromkeys(spell_lemma(vowelled, "VERB") for vowelled in row["vowelled"].split("|"))
        verbs = {lemma: conjugation for lemma in lemmas if (conjugation := self._find_listed(lemma, forms))}
        stems: list[StemEntry] = []
        for lemma, conjugation in verbs.items():
            if self._is_in_use(lemma, conjugation):
                stems += self._create_new_stems(lemma, conjugation, gloss if len(verbs) == 1 else "")
        self._inventory.add_stems(stems)
        return stems

    def _find_listed(self, lemma: str, forms: str) -> Conjugation:
        """The first conjugation whose active perfect and imperfect stems all begin a line of `forms`.

        A noun can have a perfect's letters and vowels, but not its feminine ending. Stems in ا occur only
        before an object, which Wiktionary does not list.
        """
        prefixes = {Host.PERFECT: [""], Host.IMPERFECT: [_get_person_form(lemma), MADDA]}
        for conjugation in self._conjugations.find_conjugations(lemma):
            stems = [
                stem
                for stem in conjugation
                if stem.is_active and stem.host in prefixes and not stem.form.endswith("ا")
            ]
            if not any(f"\n{stem.form}{_FEMININE_PERFECT_ENDING}" in forms for stem in stems):
                continue
            if all(
                any(f"\n{prefix}{stem.form}" in forms for prefix in prefixes[stem.host]) for stem in stems
            ):
                return conjugation
        return ()

    def _is_in_use(self, lemma: str, conjugation: Conjugation) -> bool:
        """A verb with another's letters needs both its perfect and its imperfect in the vowelled texts."""
        has_vowelled_form = self._inventory.attestation.has_vowelled_form
        has_perfect = has_vowelled_form(normalize_lemma(lemma, "NOUN"))
        imperfects = [stem.form for stem in conjugation if stem.is_active and stem.host is Host.IMPERFECT]
        has_imperfect = has_vowelled_form(_get_person_form(lemma) + max(imperfects, key=_get_length))
        letters = get_letters_key(lemma)
        if letters in self._known_letters:
            return has_perfect and has_imperfect
        return has_perfect or has_imperfect or len(letters) >= MIN_UNATTESTED_LETTER_COUNT

    def _create_new_stems(self, lemma: str, conjugation: Conjugation, gloss: str) -> list[StemEntry]:
        known_stems = self._inventory.verbs.get(lemma)
        if not known_stems:
            return create_verb_stems(lemma, conjugation, gloss=gloss, root=None)
        known_forms = {(stem.form, stem.features) for stem in known_stems}
        new_stems = tuple(
            stem for stem in conjugation if stem.is_active and (stem.form, stem.features) not in known_forms
        )
        return create_verb_stems(lemma, new_stems, gloss=known_stems[0].gloss, root=known_stems[0].root)


def _get_person_form(lemma: str) -> str:
    letter_count = len(remove_diacritics(lemma)) + lemma.count(SHADDA) + lemma.count(MADDA)
    return "ي" + (DAMMA if letter_count == _DAMMA_PREFIX_LETTER_COUNT else FATHA)


def _get_length(form: str) -> tuple[int, bool]:
    """The longest stem is the indicative's; of a defective verb's, the one in ى."""
    return len(remove_diacritics(form)) + form.count(SHADDA), form.endswith(("ى", SHADDA))
