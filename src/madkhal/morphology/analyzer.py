"""The analyzer: every way to read one word as a prefix, a stem and a suffix."""

from typing import Final, final

from madkhal.morphology.analysis_order import get_min_cost, keep_best_of_each_lemma
from madkhal.morphology.backoff import NominalBackoff
from madkhal.morphology.diacritics import (
    A_FLAG,
    BITS_PER_LETTER,
    I_FLAG,
    count_vowels,
    encode_diacritics,
    fits_diacritics,
)
from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.ligature_repair import find_repairs, get_repair_cost
from madkhal.morphology.records import INFINITE_COST, NO_ID, Analysis, Spelling, Split, Stem
from madkhal.morphology.spelling_edits import IMPOSSIBLE_EDIT, NO_EDIT, find_spelling_edit
from madkhal.morphology.templates import TemplateLayer
from madkhal.morphology.types import Host
from madkhal.text.characters import fold_letters
from madkhal.text.ligatures import has_impossible_sequence, swap_impossible_sequences
from madkhal.text.orthography import remove_diacritics
from madkhal.text.rasm import get_rasm_variants
from madkhal.text.spellings import SPELLING_RULES, SpellingRules
from madkhal.text.token_types import get_token_type

# Costs and beams are in nats. A beam is how far behind a word's likeliest analysis another may be.
DEFAULT_BEAM: Final = 8.0
UNLIMITED_BEAM: Final = 100.0
DIACRITICS_BEAM: Final = 12.0  # further behind, an analysis that fits the diacritics does so by chance
FIXED_ENDING_BONUS: Final = 2.5  # a last vowel is likelier where it is fixed, as in ذَهَبَ and أنتِ
MIN_COST_FOR_TEMPLATES: Final = 18.0  # they are not tried on a word that a dictionary reads at less
TEMPLATE_BEAM: Final = 4.0
NEXT_SPELLING_COST: Final = 1.0
RASM_COST: Final = 4.0  # for reading a vowelled word by a convention of Quranic spelling
MIN_COST_FOR_RASM: Final = 12.0  # those are not tried on a word that reads at less as it is written
MAX_KNOWN_WORD_COST: Final = 20.0  # above it, a damaged word or a name may match the dictionary by chance


@final
class Analyzer:
    """Analyzes one token at a time. It keeps no state, so threads may share it."""

    def __init__(
        self,
        *,
        lexicon: Lexicon,
        backoff: NominalBackoff | None = None,
        templates: TemplateLayer | None = None,
        spelling_rules: SpellingRules = SPELLING_RULES,
    ) -> None:
        self.lexicon = lexicon
        self.backoff = backoff
        self.templates = templates
        self.spelling_rules = spelling_rules
        self._get_spellings = spelling_rules.get_spellings
        self._allows_repairs = spelling_rules.allows_repairs and backoff is not None
        self._prefixes = lexicon.grammar.prefixes
        self._suffixes = lexicon.grammar.suffixes
        self._grammar = lexicon.grammar

    def analyze(self, token: str, beam: float) -> list[Analysis]:
        """Return the likeliest analysis of each lemma of `token` within `beam`, the likeliest first."""
        return keep_best_of_each_lemma(self.find_analyses(token, beam), beam)

    def find_analyses(self, token: str, beam: float) -> list[Analysis]:
        """Return every analysis of `token` within `beam`, and some beyond it, in no order.

        A lemma may have several. With a backoff there is at least one.
        """
        texts = self._get_spellings(token)
        if not texts:
            return [self._create_non_word_analysis(token)]
        spelling = create_spelling(texts[0])
        splits = self._split_word(spelling)
        analyses = self._look_up_stems(spelling, splits, 0.0)
        has_diacritics = spelling.diacritics != 0
        for rank in range(1, len(texts)):
            other = create_spelling(texts[rank])
            analyses += self._look_up_stems(other, self._split_word(other), rank * NEXT_SPELLING_COST)
            has_diacritics = has_diacritics or other.diacritics != 0
        if has_diacritics:
            fitting = _filter_by_diacritics(analyses)
            is_vowelled = spelling.vowel_count > 1
            if self._allows_repairs and is_vowelled and get_min_cost(fitting) > MIN_COST_FOR_RASM:
                literal_cost = get_min_cost([item for item in analyses if fits_diacritics(item)])
                fitting += self._look_up_rasm_variants(texts, literal_cost)
            for analysis in fitting:
                is_likely = analysis.cost < MAX_KNOWN_WORD_COST or not self._allows_repairs
                if analysis.spelling.vowel_count > 1 and is_likely:
                    return fitting  # the vowels confirm the dictionary, so no backoff is needed
            analyses = fitting or analyses
        dictionary_cost = get_min_cost(analyses)
        if self.backoff is not None:
            analyses += self.backoff.find_analyses(spelling, splits, dictionary_cost + beam, beam)
        if self.backoff is not None and self._allows_repairs:
            letters = spelling.letters if len(texts) == 1 else remove_diacritics(texts[-1])  # with any اا
            is_known = dictionary_cost < MAX_KNOWN_WORD_COST
            analyses += self._repair_ligatures(self.backoff, letters, is_known, get_min_cost(analyses))
        if self.templates is not None and dictionary_cost > MIN_COST_FOR_TEMPLATES:
            max_cost = get_min_cost(analyses) + min(beam, TEMPLATE_BEAM)
            analyses += self._apply_templates(self.templates, spelling, splits, max_cost)
        return analyses

    def restore_analysis(self, word: str, prefix_id: int, stem_row: int, suffix_id: int) -> Analysis | None:
        """Return the analysis of `word`, a normal form, that has these parts. It takes no search."""
        spelling = create_spelling(word)
        split = self._create_split(spelling.key, prefix_id, suffix_id)
        return self._attach_affixes(spelling, split, self.lexicon.get_stored_stem(stem_row))

    def find_lemma_analyses(self, chosen: Analysis) -> list[Analysis]:
        """Return the analyses of the spelling of `chosen` that have its lemma, whatever its diacritics."""
        lemma_id = chosen.stem.lemma_id
        if lemma_id == NO_ID:
            return [chosen]
        analyses = []
        for split in self._split_word(chosen.spelling):
            for stem in self.lexicon.find_stems_of_lemma(split, lemma_id):
                analysis = self._attach_affixes(chosen.spelling, split, stem)
                if analysis is not None:
                    analyses.append(analysis)
        return analyses or [chosen]

    def _look_up_rasm_variants(self, texts: list[str], max_cost: float) -> list[Analysis]:
        """Return the analyses below `max_cost` of the likeliest standard spelling of Quranic `texts`."""
        best: list[Analysis] = []
        for text in get_rasm_variants(texts):
            spelling = create_spelling(text)
            if spelling.vowel_count > 1:
                analyses = self._look_up_stems(spelling, self._split_word(spelling), RASM_COST)
                fitting = [item for item in analyses if item.cost < max_cost and fits_diacritics(item)]
                if get_min_cost(fitting) < get_min_cost(best):
                    best = fitting
        return best

    def _repair_ligatures(
        self, backoff: NominalBackoff, letters: str, is_known: bool, max_cost: float
    ) -> list[Analysis]:
        """Return the analyses below `max_cost` of `letters` with their reversed ligatures swapped back."""
        analyses: list[Analysis] = []
        for repair in find_repairs(letters, self.lexicon, is_known):
            spelling = create_spelling(repair)
            analyses += self._look_up_stems(spelling, self._split_word(spelling), get_repair_cost(letters))
        if has_impossible_sequence(letters):
            spelling = create_spelling(swap_impossible_sequences(letters))
            splits = self._split_word(spelling)
            self._look_up_stems(spelling, splits, 0.0)  # sets the costs in `splits` that the backoff reads
            for analysis in backoff.find_analyses(spelling, splits, INFINITE_COST, UNLIMITED_BEAM):
                analysis.cost += get_repair_cost(letters)
                analyses.append(analysis)
        return [analysis for analysis in analyses if analysis.cost < max_cost]

    def _split_word(self, spelling: Spelling) -> list[Split]:
        key = spelling.key
        ending_key = key[:-1] + "ة" if spelling.letters.endswith("ة") else key
        suffix_ids = self._suffixes.find_surfaces(ending_key)
        splits = []
        for prefix_id in self._prefixes.find_surfaces(key):
            for suffix_id in suffix_ids:
                if self._prefixes.lengths[prefix_id] + self._suffixes.lengths[suffix_id] < len(key):
                    splits.append(self._create_split(key, prefix_id, suffix_id))
        return splits

    def _create_split(self, word_key: str, prefix_id: int, suffix_id: int) -> Split:
        start = self._prefixes.lengths[prefix_id]
        end = len(word_key) - self._suffixes.lengths[suffix_id]
        key = word_key[start:end]
        key_hash = self.lexicon.hash_key(key)
        return Split(
            prefix_id=prefix_id, suffix_id=suffix_id, start=start, end=end, key=key, key_hash=key_hash
        )

    def _look_up_stems(self, spelling: Spelling, splits: list[Split], extra_cost: float) -> list[Analysis]:
        analyses = []
        for split in splits:
            for stem in self.lexicon.find_stems(split):
                analysis = self._attach_affixes(spelling, split, stem)
                if analysis is not None:
                    if analysis.spelling_edit == NO_EDIT:
                        split.min_literal_cost = min(split.min_literal_cost, analysis.cost)
                    analysis.cost += extra_cost
                    analyses.append(analysis)
        return analyses

    def _attach_affixes(self, spelling: Spelling, split: Split, stem: Stem) -> Analysis | None:
        """Return None if `stem` does not take the affixes of `split`, or if they do not combine."""
        paradigm = stem.paradigm
        if not self._grammar.allows(paradigm.index, split):
            return None
        prefix = self._prefixes.find_affix(paradigm, split.prefix_id)
        suffix = self._suffixes.find_affix(paradigm, split.suffix_id)
        if not prefix.combines_with(suffix):
            return None
        edit = find_spelling_edit(spelling.letters, prefix.letters + stem.letters + suffix.letters)
        if edit == IMPOSSIBLE_EDIT:
            return None
        cost = stem.cost + self._grammar.get_affix_cost(paradigm, split) + self._grammar.edit_costs[edit]
        return Analysis(
            spelling=spelling,
            split=split,
            prefix=prefix,
            stem=stem,
            suffix=suffix,
            spelling_edit=edit,
            cost=cost,
        )

    def _apply_templates(
        self, templates: TemplateLayer, spelling: Spelling, splits: list[Split], max_cost: float
    ) -> list[Analysis]:
        """Like `_look_up_stems`, but a stem is created only once its affixes and cost are known to pass."""
        analyses = []
        for split in splits:
            if split.min_literal_cost < INFINITE_COST:
                continue
            for template in templates.find_templates(split.key):
                if not self._grammar.allows(template.paradigm.index, split):
                    continue
                max_stem_cost = max_cost - self._grammar.get_affix_cost(template.paradigm, split)
                if template.cost >= max_stem_cost:
                    continue
                letters = spelling.letters[split.start : split.end]
                stem = templates.create_stem(letters, template, max_stem_cost)
                analysis = None if stem is None else self._attach_affixes(spelling, split, stem)
                if analysis is not None and (not spelling.diacritics or fits_diacritics(analysis)):
                    analyses.append(analysis)
        return analyses

    def _create_non_word_analysis(self, token: str) -> Analysis:
        paradigm = self.lexicon.grammar.get_paradigm(get_token_type(token))
        return Analysis(
            spelling=Spelling(text=token, letters=token, key=""),
            split=Split(prefix_id=0, suffix_id=0, start=0, end=0, key="", key_hash=0),
            prefix=self._prefixes.get_affix(0),
            stem=Stem(letters=token, form=token, paradigm=paradigm, lemma=token, cost=0.0),
            suffix=self._suffixes.get_affix(0),
            spelling_edit=NO_EDIT,
            cost=0.0,
        )


def create_spelling(text: str) -> Spelling:
    """Describe `text`, which is in the normal form."""
    if text.isalpha():
        return Spelling(text=text, letters=text, key=fold_letters(text))
    letters = remove_diacritics(text)
    diacritics = encode_diacritics(text)
    return Spelling(
        text=text,
        letters=letters,
        key=fold_letters(letters),
        diacritics=diacritics,
        vowel_count=count_vowels(diacritics, len(letters)),
    )


def _filter_by_diacritics(analyses: list[Analysis]) -> list[Analysis]:
    """Return the analyses that fit the written diacritics, or none if only unlikely ones do."""
    for analysis in analyses:
        spelling = analysis.spelling
        paradigm = analysis.stem.paradigm
        last_flags = spelling.diacritics >> BITS_PER_LETTER * (len(spelling.letters) - 1)
        has_fixed_ending = paradigm.host is Host.PERFECT or paradigm.pos == "PRON"
        if has_fixed_ending and not analysis.suffix.letters and last_flags & (A_FLAG | I_FLAG):
            analysis.cost -= FIXED_ENDING_BONUS
    fitting = [analysis for analysis in analyses if fits_diacritics(analysis)]
    return fitting if get_min_cost(fitting) < get_min_cost(analyses) + DIACRITICS_BEAM else []
