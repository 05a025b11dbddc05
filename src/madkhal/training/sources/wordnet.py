"""The lemmas that Arabic WordNet adds. It omits most fathas, so each must occur in the vowelled texts."""

import re
from pathlib import Path

from madkhal.text.orthography import FATHA, SHADDA, normalize_lemma
from madkhal.training.sources.derivation import StemDeriver
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_form, normalize_root, spell_lemma
from madkhal.training.sources.inventory import Inventory, get_stem_letters, is_fully_vowelled
from madkhal.training.sources.tables import read_dictionary_table

_NOMINAL_POS = {"n": "NOUN", "a": "ADJ"}
_VERB = "v"
_UNRELIABLE_ENDINGS = ("ات", "ون", "ين", "ي", "ه")  # inflected forms, and nisbas without their shadda
_OMITTED_FATHA = re.compile(f"([^اآىوي\u064b-\u0652]|^[وي]|[وي](?=ا))(?={SHADDA}?[ء-ي])")
_FORM_ONE_VERB = re.compile(".[َُ](?:.[َُِ].َ?|ا.َ|.َ?ّ)")


def read_wordnet(directory: Path, inventory: Inventory, deriver: StemDeriver) -> list[StemEntry]:
    """A verb of form I is left out, since WordNet does not give its imperfect's vowel.

    So is a nominal with a known one's letters, as there is no gloss to tell a homograph from a variant.
    """
    stems: list[StemEntry] = []
    for row in read_dictionary_table(directory / "wordnet.tsv.xz"):
        form = normalize_form(_OMITTED_FATHA.sub(rf"\1{FATHA}", row["lemma"]))
        if row["lemma"].isalpha() or not is_fully_vowelled(form):
            continue
        citation_form = normalize_lemma(form, "NOUN")
        if not inventory.attestation.has_vowelled_form(citation_form):
            continue
        root = normalize_root(row["root"])
        verb_lemma = spell_lemma(form, "VERB")
        if verb_lemma in inventory.verbs:
            continue
        letters = get_stem_letters(citation_form)
        is_new_nominal = (
            _has_radicals(citation_form, root)
            and letters not in inventory.nominals
            and letters not in inventory.names
        )
        if row["pos"] in _NOMINAL_POS and is_new_nominal and not citation_form.endswith(_UNRELIABLE_ENDINGS):
            stems += inventory.add_lemma(citation_form, _NOMINAL_POS[row["pos"]], root=root)
        elif row["pos"] == _VERB and not _FORM_ONE_VERB.fullmatch(verb_lemma):
            verb_stems = deriver.derive_stems(verb_lemma, "VERB", root=root)
            inventory.add_stems(verb_stems)
            stems += verb_stems
    return stems


def _has_radicals(form: str, root: str | None) -> bool:
    """A name has no `root`, and a doubled radical needs its shadda."""
    if root is None:
        return False
    is_geminate = root[-1] == root[-2]
    return not is_geminate or form.count(root[-1]) + form.count(SHADDA) > 1
