"""The HMM-filtered BiLSTM."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from madkhal.papers.words import Ranking, SentenceRanker, Word


@dataclass(frozen=True)
class HybridRanker:
    """`network` ranks the words of its `vocabulary`, and `hmm` the runs of other words between them."""

    network: SentenceRanker
    hmm: SentenceRanker
    vocabulary: frozenset[str]

    def rank_sentences(self, sentences: Sequence[Sequence[Word]]) -> list[list[Ranking]]:
        """Return a Ranking for each word of `sentences`."""
        sentence_rankings = self.network.rank_sentences(sentences)
        for sentence, rankings in zip(sentences, sentence_rankings, strict=True):
            start = 0
            for needs_hmm, run in groupby(sentence, self._needs_hmm):
                stop = start + len(list(run))
                if needs_hmm:
                    rankings[start:stop] = self._rank_run(sentence, rankings, start, stop)
                start = stop
        return sentence_rankings

    def _needs_hmm(self, word: Word) -> bool:
        return len(word.lemmas) > 1 and word.form not in self.vocabulary

    def _rank_run(
        self, sentence: Sequence[Word], rankings: list[Ranking], start: int, stop: int
    ) -> list[Ranking]:
        """The two words around a run have one state each, so no word beyond them affects it."""
        before = [_fix_lemma(sentence[start - 1], rankings[start - 1])] if start > 0 else []
        after = [_fix_lemma(sentence[stop], rankings[stop])] if stop < len(sentence) else []
        (decoded,) = self.hmm.rank_sentences([[*before, *sentence[start:stop], *after]])
        return decoded[len(before) : len(decoded) - len(after)]


def _fix_lemma(word: Word, ranking: Ranking) -> Word:
    return word._replace(lemmas=(next(iter(ranking)),), priors=(1.0,))
