"""Decoding a stream of bytes. As in `Source.read_chunks`, an empty chunk marks idle input."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from madkhal.io.source import Source

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1256", "iso8859-6", "cp720")
MIN_CONFIDENCE = 0.002  # chardet reads damaged UTF-8 as a single-byte encoding, with a lower confidence
SAMPLE_BYTES = 1 << 12
BOM = "\ufeff"


class Decoder:
    """An iterable of the text in `chunks`, which come from `source`.

    Attributes:
        encoding: The given or detected encoding. None while all input so far is ASCII.
    """

    def __init__(self, source: Source, chunks: Iterable[bytes]) -> None:
        self.encoding = source.encoding
        self._source = source
        self._chunks = iter(chunks)
        self._line_number = 1

    def __iter__(self) -> Iterator[str]:
        for index, text in enumerate(self._decode_stream()):
            self._line_number += _count_line_terminators(text)
            yield text.removeprefix(BOM) if index == 0 else text

    def _decode_stream(self) -> Iterator[str]:
        sample: list[bytes] = []
        while self.encoding is None:
            if (chunk := next(self._chunks, None)) is None:
                return
            if _is_ascii_text(chunk):  # a stream's encoding is unknown until another byte arrives
                yield chunk.decode("ascii")
            else:
                sample = self._read_sample(chunk)
                self.encoding = self._detect_encoding(b"".join(sample))
        yield from self._decode_chunks(chain(sample, self._chunks), self.encoding)

    def _read_sample(self, first_chunk: bytes) -> list[bytes]:
        """Read `SAMPLE_BYTES` more, or until the input is idle after a complete line."""
        sample = [first_chunk]
        byte_count = 0
        for chunk in self._chunks:
            is_idle_after_line = not chunk and sample[-1].endswith(b"\n")
            sample.append(chunk)
            byte_count += len(chunk)
            if byte_count >= SAMPLE_BYTES or is_idle_after_line:
                break
        return sample

    def _detect_encoding(self, sample: bytes) -> str:
        import chardet

        detection = chardet.detect(
            sample, include_encodings=ENCODINGS, no_match_encoding="utf-8", compat_names=False
        )
        encoding = detection["encoding"]
        if encoding is None or (detection["confidence"] < MIN_CONFIDENCE and encoding != "utf-8"):
            raise self._source.create_error(
                "this is not text, or it is damaged UTF-8, or its encoding cannot be detected: "
                + self._source.encoding_hint
            )
        return encoding

    def _decode_chunks(self, chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(encoding)()
        try:
            yield from map(decoder.decode, chunks)
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                valid_text = error.object[: error.start].decode(error.encoding, "replace")
                self._line_number += _count_line_terminators(valid_text)
            cause = f"this is not valid {encoding.upper().removesuffix('-SIG')}: {self._source.encoding_hint}"
            raise self._source.create_error(cause, self._line_number) from None


def _is_ascii_text(chunk: bytes) -> bool:
    """UTF-16 can have only bytes below 128 too, but then it has the high bytes of ASCII or of Arabic."""
    return chunk.isascii() and b"\x00" not in chunk and b"\x06" not in chunk


def _count_line_terminators(text: str) -> int:
    return text.count("\n") or text.count("\r")
