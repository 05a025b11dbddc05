"""An exported BiLSTM or BERT that classifies words into lemmas, with or without the filter."""

from collections.abc import Iterator, Sequence

from madkhal.model.manifest import Model
from madkhal.papers import batches, word_ids
from madkhal.papers.settings import Settings
from madkhal.papers.words import Ranking, Word, rank_lemmas
from madkhal.runtime.arrays import Arrays
from madkhal.runtime.onnx_sessions import open_network

NETWORK_FILE = "classifier.onnx"
CLASSES_FILE = "classes.json"
BATCH_SIZE = 32  # windows


class NetworkRanker:
    """The network of `model`, which was trained with `settings`."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self._settings = settings
        if settings.encoder:
            tokenizer_json = model.read(word_ids.TOKENIZER_FILE).decode()
            self._indexer = word_ids.create_subword_indexer(tokenizer_json, settings)
        else:
            vocabulary = model.read_json(word_ids.VOCABULARY_FILE)
            self._indexer = word_ids.create_vocabulary_indexer(vocabulary, settings)
        self._lemmas: list[str] = model.read_json(CLASSES_FILE)
        self._class_ids = {lemma: class_id for class_id, lemma in enumerate(self._lemmas)}
        self._session = open_network(model, NETWORK_FILE)

    def rank_sentences(self, sentences: Sequence[Sequence[Word]]) -> list[list[Ranking]]:
        """Return a Ranking for each word of `sentences`."""

        def is_target(sentence_index: int, word_index: int) -> bool:
            word = sentences[sentence_index][word_index]
            return word.is_arabic and (len(word.lemmas) > 1 or not self._settings.filter)

        rankings = [[{word.lemmas[0]: 1.0} for word in sentence] for sentence in sentences]
        windows = batches.create_windows(sentences, self._indexer, is_target)
        for batch in batches.batch_by_length(windows, BATCH_SIZE):
            inputs = batches.create_text_inputs(batch)
            if self._settings.filter:
                batch_rankings = self._rank_readings(inputs, batches.select_targets(batch, sentences))
            else:
                batch_rankings = self._rank_all_lemmas(inputs)
            for target, ranking in zip(batches.list_targets(batch), batch_rankings, strict=True):
                rankings[target.sentence_index][target.word_index] = ranking
        return rankings

    def _rank_readings(self, text_inputs: Arrays, words: list[Word]) -> Iterator[Ranking]:
        filter_inputs = batches.create_filter_inputs(words, self._class_ids, self._settings.priors)
        (probabilities,) = self._session.run(None, text_inputs | filter_inputs)
        for word, row in zip(words, probabilities.tolist(), strict=True):
            yield rank_lemmas(word, row[: len(word.lemmas)])

    def _rank_all_lemmas(self, text_inputs: Arrays) -> Iterator[Ranking]:
        probabilities, best_classes = self._session.run(None, text_inputs)
        for row, class_ids in zip(probabilities.tolist(), best_classes.tolist(), strict=True):
            yield dict(zip((self._lemmas[class_id] for class_id in class_ids), row, strict=True))
