"""The Char Stemmer's network: a character-level LSTM encoder and an LSTM decoder.

The words of one batch have one length, so the encoder never sees padding.
"""

import torch
from torch import Tensor, nn

from madkhal.stemmers.presets import Preset

LOG_EPSILON = 1e-9


class Encoder(nn.Module):
    """Encodes a word whose letter IDs are below `alphabet_size`, with the layer sizes of `preset`."""

    def __init__(self, alphabet_size: int, preset: Preset) -> None:
        super().__init__()
        self.embedding = nn.Embedding(alphabet_size, preset.embedding_size)
        units = preset.hidden_size // 2 if preset.bidirectional else preset.hidden_size
        self.lstm = nn.LSTM(
            preset.embedding_size, units, batch_first=True, bidirectional=preset.bidirectional
        )
        self.embedding_dropout = nn.Dropout(preset.dropout if preset.embedding_dropout else 0)
        self.dropout = nn.Dropout(preset.dropout)

    def forward(self, word: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return a vector for each letter of `word`, and the final states of both directions."""
        memory, state = self.lstm(self.embedding_dropout(self.embedding(word)))
        hidden, cell = (part.transpose(0, 1).flatten(1) for part in state)
        return self.dropout(memory), self.dropout(hidden), cell


class CopyAttention(nn.Module):
    """A pointer-generator layer: it copies an attended letter of the word, or generates one."""

    def __init__(self, alphabet_size: int, preset: Preset) -> None:
        super().__init__()
        self.query = nn.Linear(preset.hidden_size, preset.hidden_size)
        self.generator = nn.Sequential(
            nn.Linear(2 * preset.hidden_size, preset.embedding_size),
            nn.Tanh(),
            nn.Linear(preset.embedding_size, alphabet_size + 1),
        )
        self.scale = preset.hidden_size**-0.5

    def forward(self, state: Tensor, word: Tensor, memory: Tensor) -> Tensor:
        attention = (self.query(state) @ memory.transpose(1, 2) * self.scale).float().softmax(-1)
        scores = self.generator(torch.cat([state, attention.to(memory.dtype) @ memory], -1)).float()
        probabilities = scores.softmax(-1)  # the last class is the copy gate
        generation_probabilities = probabilities[..., :-1]
        copy_gate = probabilities[..., -1:]
        letter_one_hot = (
            word[..., None] == torch.arange(generation_probabilities.shape[-1], device=word.device)
        ).float()
        with torch.autocast(word.device.type, enabled=False):
            return torch.log(
                generation_probabilities + copy_gate * (attention @ letter_one_hot) + LOG_EPSILON
            )


class Decoder(nn.Module):
    """Predicts the stem letter by letter, with the layer sizes of `preset`."""

    def __init__(self, alphabet_size: int, preset: Preset) -> None:
        super().__init__()
        self.embedding = nn.Embedding(alphabet_size, preset.embedding_size)
        self.lstm = nn.LSTM(preset.embedding_size, preset.hidden_size, batch_first=True)
        self.dropout = nn.Dropout(preset.dropout)
        self.output = (
            CopyAttention(alphabet_size, preset)
            if preset.copy_attention
            else nn.Linear(preset.hidden_size, alphabet_size)
        )

    def forward(
        self, previous: Tensor, hidden: Tensor, cell: Tensor, word: Tensor, memory: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the log probabilities of the letter after each of `previous`, and the final state."""
        states, (hidden, cell) = self.lstm(
            self.embedding(previous), (hidden[None].contiguous(), cell[None].contiguous())
        )
        states = self.dropout(states)
        if isinstance(self.output, CopyAttention):
            scores = self.output(states, word, memory)
        else:
            scores = self.output(states).float().log_softmax(-1)
        return scores, hidden[0], cell[0]


class Network(nn.Module):
    """The encoder and the decoder together, for training with teacher forcing."""

    def __init__(self, alphabet_size: int, preset: Preset) -> None:
        super().__init__()
        self.encoder = Encoder(alphabet_size, preset)
        self.decoder = Decoder(alphabet_size, preset)

    def forward(self, word: Tensor, previous: Tensor) -> Tensor:
        memory, hidden, cell = self.encoder(word)
        scores: Tensor = self.decoder(previous, hidden, cell, word, memory)[0]
        return scores
