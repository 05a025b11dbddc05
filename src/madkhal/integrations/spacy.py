"""spaCy: `nlp.add_pipe("madkhal")`, which spaCy finds through the package's entry point."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from madkhal.errors import ModelError
from madkhal.extras import require_extra
from madkhal.integrations.portable import Portable
from madkhal.model.manifest import MANIFEST_FILE, open_model
from madkhal.morphology.user_entries import Entry, Overrides, parse_overrides
from madkhal.results import Token as AnalyzedToken
from madkhal.text.orthography import remove_diacritics

require_extra("spacy", "spacy")

import srsly  # noqa: E402
from spacy.language import Language  # noqa: E402
from spacy.pipeline import Pipe  # noqa: E402
from spacy.scorer import Scorer  # noqa: E402
from spacy.tokens import Doc, MorphAnalysis, Token  # noqa: E402
from spacy.training import Example  # noqa: E402
from spacy.util import minibatch, registry  # noqa: E402

ScoreFunction = Callable[..., dict[str, Any]]

SCORER_NAME = "madkhal.scorer.v1"
# The fields of a madkhal token that spaCy has no attribute for, each available as `token._.madkhal_NAME`.
EXTENSIONS = ("root", "gloss", "pattern", "diacritized", "syntactic_words", "is_dialect")
EXTENSION_PREFIX = "madkhal_"
_EXTENSION_NAMES = [EXTENSION_PREFIX + field_name for field_name in EXTENSIONS]
_get_extension_values = attrgetter(*EXTENSIONS)

for _extension_name in _EXTENSION_NAMES:
    Token.set_extension(_extension_name, default=None, force=True)


class Component(Pipe):
    """Sets `lemma_`, `pos_`, `morph` and the EXTENSIONS on spaCy's own tokens.

    A saved pipeline contains a copy of a trained model.

    Args:
        name: The component's name in the pipeline.
        model: A model directory, or None for the built-in model.
        overrides: The user dictionary.
        vowels: Whether lemmas have vowels.
        overwrite: Whether to replace a lemma, a tag or features that an earlier component set.
        scorer: The function behind `nlp.evaluate`.
    """

    # A component that an earlier version pickled has no instance attributes of these names.
    overwrite = True
    scorer: ScoreFunction | None = None

    def __init__(
        self,
        name: str,
        model: str | None,
        overrides: Overrides,
        vowels: bool,
        overwrite: bool,
        scorer: ScoreFunction | None,
    ) -> None:
        self.name = name
        self.overwrite = overwrite
        self.scorer = scorer
        self._vowels = vowels
        self._overrides = parse_overrides(overrides)
        self._files: dict[str, bytes] | ModelError
        try:
            self._files = _read_model_files(model)
        except ModelError as error:  # spacy.load passes the original path here, before it calls from_disk
            self._files = error

    def __call__(self, doc: Doc) -> Doc:
        """Annotate and return `doc`."""
        self._annotate_docs([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Annotate and yield the documents in `stream`, `batch_size` at a time."""
        for docs in minibatch(stream, batch_size):
            try:
                self._annotate_docs(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Write a trained model to the directory `path`."""
        portable = self._get_portable()
        (Path(path) / MANIFEST_FILE).unlink(missing_ok=True)  # an earlier save may have had another model
        portable.write_files(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Read a trained model from the directory `path`, if it has one."""
        if (Path(path) / MANIFEST_FILE).exists():
            self._files = _read_model_files(path)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize a trained model."""
        return bytes(srsly.msgpack_dumps(self._get_portable().files))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Restore the model from `data`, the result of `to_bytes`."""
        self._files = srsly.msgpack_loads(data)
        return self

    def _annotate_docs(self, docs: list[Doc]) -> None:
        lines = [line for doc in docs for line in self._split_lines(doc)]
        lemmatizer = self._get_portable().load_lemmatizer()
        analyses = lemmatizer.analyze_sentences([word.text for word in line] for line in lines)
        morphs: dict[tuple[int, str], MorphAnalysis] = {}
        for word, token in zip(chain.from_iterable(lines), chain.from_iterable(analyses), strict=True):
            keeps_diacritics = self._vowels or token.lemma == token.text
            self._set_annotation(
                word, token.lemma if keeps_diacritics else remove_diacritics(token.lemma), token.pos
            )
            # The features of another part of speech would contradict an earlier component's tag.
            if self.overwrite or (not word.has_morph() and word.pos_ == token.pos):
                _set_morph(word, token.features.format(), morphs)
            _set_extensions(word, token)

    def _split_lines(self, doc: Doc) -> list[list[Token]]:
        """Return the words of each line of `doc`, and annotate its whitespace tokens."""
        lines: list[list[Token]] = [[]]
        for token in doc:
            if not token.is_space:
                lines[-1].append(token)
                continue
            self._set_annotation(token, token.text, "SPACE")
            if token.text.splitlines() != [token.text]:
                lines.append([])
        return lines

    def _set_annotation(self, token: Token, lemma: str, pos: str) -> None:
        if self.overwrite or not token.lemma_:
            token.lemma_ = lemma
        if self.overwrite or not token.pos_:
            token.pos_ = pos

    def _get_portable(self) -> Portable:
        if isinstance(self._files, ModelError):
            raise self._files
        return Portable(files=self._files, overrides=self._overrides)


def _set_morph(word: Token, features: str, morphs: dict[tuple[int, str], MorphAnalysis]) -> None:
    """`morphs` caches the parsed `features` of each vocabulary, since spaCy would parse them each time."""
    key = (id(word.vocab), features)
    morph = morphs.get(key)
    if morph is None:
        word.set_morph(features)  # type: ignore[attr-defined]
        morphs[key] = word.morph
    else:
        word.morph = morph


def _set_extensions(word: Token, token: AnalyzedToken) -> None:
    """Store the values where `word._.set` does, which is several times slower. Saved Docs have these keys."""
    user_data: dict[Any, Any] = word.doc.user_data
    offset = word.idx
    for name, value in zip(_EXTENSION_NAMES, _get_extension_values(token), strict=True):
        user_data["._.", name, offset, None] = value


def _read_model_files(model_directory: str | Path | None) -> dict[str, bytes]:
    return Portable.from_model(open_model(model_directory), overrides={}).files


def score_examples(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Return `lemma_acc` and `pos_acc` on `examples`. `options` go to spaCy's `Scorer`."""
    examples = list(examples)
    lemma_scores = Scorer.score_token_attr(examples, "lemma", **options)
    pos_scores = Scorer.score_token_attr(examples, "pos", **options)
    return lemma_scores | pos_scores


@registry.scorers(SCORER_NAME)  # type: ignore[untyped-decorator]
def make_scorer() -> ScoreFunction:
    """Return the default scorer, for spaCy's registry."""
    return score_examples


@Language.factory(
    "madkhal",
    default_config={
        "model": None,
        "overrides": None,
        "vowels": True,
        "overwrite": True,
        "scorer": {"@scorers": SCORER_NAME},
    },
    assigns=["token.lemma", "token.pos", "token.morph"],
    default_score_weights={"lemma_acc": 1.0, "pos_acc": 0.0},
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    overrides: dict[str, Any] | None,
    vowels: bool,
    overwrite: bool,
    scorer: ScoreFunction | None,
) -> Component:
    """Create the component for `nlp.add_pipe`. `Component` documents the parameters."""
    # spaCy's config is JSON, in which an Entry becomes a list.
    entries = {
        word: Entry(*item) if isinstance(item, list) else item for word, item in (overrides or {}).items()
    }
    return Component(
        name=name, model=model, overrides=entries, vowels=vowels, overwrite=overwrite, scorer=scorer
    )
