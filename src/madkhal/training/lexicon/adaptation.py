"""The lexicon of a user's model: a standard one, with the words and conventions of the user's corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from madkhal.corpora import GoldToken, Sentence
from madkhal.disambiguation.features import STEM_EVIDENCE
from madkhal.errors import MadkhalError
from madkhal.model.lexicon_files import LexiconFiles, encode_layer
from madkhal.model.manifest import Source, open_model
from madkhal.morphology import types
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.lexicon import MemoryLayer
from madkhal.morphology.records import NO_ID, Analysis, Stem
from madkhal.morphology.tables import decode_strings
from madkhal.morphology.types import Origin
from madkhal.text.orthography import FATHA, get_letters_key, normalize_lemma, remove_diacritics
from madkhal.text.spellings import is_normal_form
from madkhal.training import credits
from madkhal.training.gold import find_exact_matches, find_letter_matches, is_gold_verb
from madkhal.training.lexicon.lemmas import LemmaTable

CORPUS_LAYER = "user"  # after the others by name, so their rows keep their numbers
BEAM = 6.0  # a gold lemma further behind than this is added again, nearer
NEW_STEM_COST = 12.0  # about six in a million words
_REGULAR_PARADIGMS = {"NOUN": types.REGULAR_NOUN, "NUM": types.REGULAR_NOUN, "ADJ": types.REGULAR_ADJECTIVE}
_REGULAR_PARADIGMS |= {"PROPN": types.REGULAR_NAME, "X": types.REGULAR_NAME}


def write_lexicon(
    directory: Path, sentences: Sequence[Sentence], analyzer_name: str = "all"
) -> tuple[Analyzer, list[Source]]:
    """Write the built-in lexicon, or AlKhalil's, adapted to `sentences`. Return it, and its sources."""
    files, sources = create_lexicon(sentences, analyzer_name)
    files.write(directory)
    return files.create_analyzer(), sources


def create_lexicon(
    sentences: Sequence[Sentence], analyzer_name: str = "all"
) -> tuple[LexiconFiles, list[Source]]:
    """Like `write_lexicon`, but return the files."""
    if analyzer_name == "all":
        model = open_model()
        files, sources = LexiconFiles.read(model), list(model.sources)
    elif analyzer_name == "alkhalil":
        from madkhal.training.lexicon.alkhalil import compile_alkhalil

        files, sources = compile_alkhalil(sentences), [credits.ALKHALIL]
    else:
        raise MadkhalError(f"there is no analyzer {analyzer_name!r}: choose all or alkhalil")
    return _CorpusLayer(files).add_tokens([token for sentence in sentences for token in sentence]), sources


class _CorpusLayer:
    """Stems that put each labelled word's lemma among its analyses."""

    def __init__(self, files: LexiconFiles) -> None:
        self._files = files
        self._base = files.create_analyzer()
        self._new_stems: list[Stem] = []
        self._stems_by_lemma: dict[int, list[Stem]] = defaultdict(list)
        lexicon = self._base.lexicon
        for stem in lexicon.list_stored_stems():
            self._stems_by_lemma[stem.lemma_id].append(stem)
        self._lemmas = LemmaTable()
        self._lemmas.gloss_ids = {
            gloss: index for index, gloss in enumerate(decode_strings(lexicon.glosses.lines))
        }
        for lemma_id, lemma in enumerate(lexicon.lemmas):
            is_verb = any(stem.paradigm.pos == "VERB" for stem in self._stems_by_lemma[lemma_id])
            self._lemmas.append(lemma, lexicon.roots.get(lemma_id), is_verb)

    def add_tokens(self, tokens: Sequence[GoldToken]) -> LexiconFiles:
        """Each step gets the tokens that the steps before it left without their lemma."""
        labelled = [token._replace(word=remove_diacritics(token.word)) for token in tokens if token.lemmas]
        missing = list(dict.fromkeys(labelled))
        for step in (self._respell, self._add_regular, self._relabel_likeliest, self._add_as_written):
            analyzer = self._create_analyzer()
            analyzed = [(token, analyzer.analyze(token.word, BEAM)) for token in missing]
            missing = []
            for token, analyses in analyzed:
                listed = [analysis for analysis in analyses if analysis.stem.lemma_id != NO_ID]
                if analyses[0].stem.paradigm.origin is not Origin.NON_WORD and not find_exact_matches(
                    listed, token
                ):
                    missing.append(token)
                    self._new_stems += step(token, listed, analyses[0].cost)
        self._set_roots(labelled)
        distinct = {
            (stem.form, stem.paradigm, stem.lemma_id, stem.features): stem for stem in self._new_stems
        }
        layer = encode_layer(distinct.values(), len(STEM_EVIDENCE))
        return self._files._replace(
            lemmas=self._lemmas.encode(), layers=self._files.layers | {CORPUS_LAYER: layer}
        )

    def _create_analyzer(self) -> Analyzer:
        lexicon = self._base.lexicon.replace_layers(
            [*self._base.lexicon.layers, MemoryLayer(self._new_stems)]
        )
        return Analyzer(
            lexicon=lexicon,
            backoff=self._base.backoff,
            templates=self._base.templates,
            spelling_rules=self._base.spelling_rules,
        )

    def _respell(self, token: GoldToken, listed: list[Analysis], min_cost: float) -> Iterator[Stem]:
        """Where the corpus vowels a lemma in its own way, every stem of that lemma gains the corpus's."""
        for index in find_letter_matches(listed, token)[:1]:
            for stem in self._stems_by_lemma[listed[index].stem.lemma_id]:
                yield self._copy_stem(stem, token)

    def _add_regular(self, token: GoldToken, listed: list[Analysis], min_cost: float) -> Iterator[Stem]:
        """A noun or particle whose lemma is written in the word becomes a regular stem."""
        pos = _get_pos(token)
        form = normalize_lemma(token.lemmas[0], pos)
        name = _REGULAR_PARADIGMS.get(pos, types.REGULAR_PARTICLE)
        if name in (types.REGULAR_NOUN, types.REGULAR_ADJECTIVE) and form.endswith("ة") and len(form) > 1:
            form, name = form[:-1].removesuffix(FATHA), types.REGULAR_FEMININE
        if pos != "VERB" and is_normal_form(form) and get_letters_key(form) in get_letters_key(token.word):
            yield self._create_stem(form, name, token, min_cost)

    def _relabel_likeliest(self, token: GoldToken, listed: list[Analysis], min_cost: float) -> Iterator[Stem]:
        """Otherwise the word's likeliest stem gains the lemma: the corpus has another convention."""
        stems = [analysis.stem for analysis in listed]
        same_class = [
            stem for stem in stems if not token.tags or (stem.paradigm.pos == "VERB") == is_gold_verb(token)
        ]
        for stem in same_class[:1]:
            yield self._copy_stem(stem, token)

    def _add_as_written(self, token: GoldToken, listed: list[Analysis], min_cost: float) -> Iterator[Stem]:
        if is_normal_form(token.word):
            yield self._create_stem(token.word, types.REGULAR_NAME, token, min_cost)

    def _create_stem(self, form: str, paradigm_name: str, token: GoldToken, min_cost: float) -> Stem:
        pos = _get_pos(token)
        lemma_id = self._lemmas.get_id(normalize_lemma(token.lemmas[0], pos), pos)
        return Stem(
            letters=remove_diacritics(form),
            form=form,
            paradigm=self._base.lexicon.grammar.get_paradigm(paradigm_name),
            lemma=self._lemmas.lemmas[lemma_id],
            cost=min(NEW_STEM_COST, min_cost),
            lemma_id=lemma_id,
        )

    def _copy_stem(self, stem: Stem, token: GoldToken) -> Stem:
        """A new lemma inherits the root of the one that it replaces."""
        pos = token.tags[0] if token.tags else stem.paradigm.pos
        root = self._lemmas.roots[stem.lemma_id]
        lemma_id = self._lemmas.get_id(normalize_lemma(token.lemmas[0], pos), pos, root)
        return Stem(
            letters=stem.letters,
            form=stem.form,
            paradigm=stem.paradigm,
            lemma=self._lemmas.lemmas[lemma_id],
            cost=stem.cost,
            lemma_id=lemma_id,
            gloss_id=stem.gloss_id,
            features=stem.features,
            evidence=stem.evidence,
            forbidden_diacritics=stem.forbidden_diacritics,
        )

    def _set_roots(self, tokens: Sequence[GoldToken]) -> None:
        """Give each lemma the root that the corpus gives it most often."""
        analyzer = self._create_analyzer()
        root_counts: dict[int, Counter[str]] = defaultdict(Counter)
        for token, count in Counter(token for token in tokens if token.root).items():
            analyses = analyzer.analyze(token.word, BEAM)
            for index in find_exact_matches(analyses, token):
                root_counts[analyses[index].stem.lemma_id][(token.root or "").split("|")[0]] += count
        root_counts.pop(NO_ID, None)
        for lemma_id, counts in root_counts.items():
            self._lemmas.roots[lemma_id] = counts.most_common(1)[0][0]


def _get_pos(token: GoldToken) -> str:
    if token.tags:
        return token.tags[0]
    return "VERB" if is_gold_verb(token) else "NOUN"
