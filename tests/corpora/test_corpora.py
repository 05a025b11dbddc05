import gzip

import pytest

from madkhal.corpora import GoldToken, read_corpus
from madkhal.corpora.split import split_dataset
from madkhal.errors import MadkhalError


def format_conllu(*rows):
    lines = [row.split() for row in rows]
    return "".join("\t".join(line + ["_"] * (10 - len(line))) + "\n" if line else "\n" for line in lines)


PAIRS = [[("وكتبها", "كَتَبَ"), ("الولد", "وَلَد"), ('"', '"')], [("ولها", "لِ"), ("بيت", "بَيْت")]]
TABLE = 'word\tlemma\nوكتبها\tكَتَبَ\nالولد\tوَلَد\n"\t"\n\nولها\tلِ\nبيت\tبَيْت\n'
SPREADSHEET = 'Word;Lemma;\nوكتبها;كَتَبَ;\nالولد; وَلَد;\n"""";"""";\n;;\nولها;لِ;\nبيت;بَيْت;\n;;\n'
FORMATS = {
    "table": TABLE,
    "table under a title": "My corpus\n\n" + TABLE,
    "table from a spreadsheet": TABLE.replace('"', '""""').replace("\n\n", "\n\t\n"),
    "semicolons": SPREADSHEET,
    "commas": SPREADSHEET.replace(";", ","),
    "slashed": 'وكتبها/كَتَبَ الولد/وَلَد  "/"\n\nولها/لِ\tبيت/بَيْت',
    "conllu": "# sent_id = 1\n"
    + format_conllu(
        *("1-3 وكتبها", "1 و وَ CCONJ", "2 كتب كَتَبَ VERB", "3 ها هُوَ PRON", "3.1 هو هُوَ", "4 الولد وَلَد"),
        *('5 " "', "", "1-3 ولها", "1 و وَ CCONJ", "2 ل لِ ADP", "3 ها هُوَ PRON", "4 بيت بَيْت NOUN"),
    ),
    "nemlar": """<?xml version="1.0" encoding="utf-8"?>
<file><sentence id="1"><text>وكتبها الولد</text><annotation>
<ArabicLexical word="وكتبها" lemma="كَتَبَ"/><ArabicLexical lemma="وَلَد" word="الولد"/>
<ArabicLexical word="&quot;" lemma="&quot;"/></annotation></sentence>
<sentence><ArabicLexical word="ولها" lemma="لِ"/><ArabicLexical word="بيت" lemma="بَيْت"/></sentence></file>""",
}


def read_content(tmp_path, content, name="corpus.txt"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_corpus([tmp_path / name])


def list_pairs(sentences):
    return [[(token.word, *token.lemmas) for token in sentence] for sentence in sentences]


@pytest.mark.parametrize("text", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_same_sentences(tmp_path, text):
    assert list_pairs(read_content(tmp_path, text)) == PAIRS
    assert list_pairs(read_content(tmp_path, "\ufeff" + text.replace("\n", "\r\n"))) == PAIRS
    assert list_pairs(read_content(tmp_path, gzip.compress(text.encode()), "corpus.gz")) == PAIRS


def test_a_table_keeps_alternatives_and_other_columns(tmp_path):
    text = "pos\tword\tlemma\troot\tsegments\tvowelled\nADP|NOUN\tبعده\tبَعْدَ|بَعْد\tبعد\tبعد+ه\tبَعْدَهُ\n_\t#\t_\n"
    assert read_content(tmp_path, text) == [
        [
            GoldToken("بعده", ("بَعْدَ", "بَعْد"), ("ADP", "NOUN"), "بعد", "بعد+ه", (("vowelled", "بَعْدَهُ"),)),
            GoldToken("#"),
        ]
    ]


@pytest.mark.parametrize(
    ("parts", "lemmas"),
    [
        (["ب بِ ADP", "ال ال DET", "قلم قَلَم NOUN"], ("قَلَم",)),
        (["س سَ AUX", "يكتب كَتَبَ VERB"], ("كَتَبَ",)),
        (["و وَ CCONJ", "هي هِيَ PRON"], ("هِيَ",)),
        (["في فِي ADP", "ه هُوَ PRON"], ("فِي",)),
        (["ل لِ ADP", "أن أَنَّ SCONJ", "ه هُوَ PRON"], ("أَنَّ",)),
        (["و وَ CCONJ", "زورو زورو X"], ()),
    ],
)
def test_a_multiword_token_has_its_hosts_lemma(tmp_path, parts, lemmas):
    rows = [f"1-{len(parts)} كلمة", *(f"{i} {part}" for i, part in enumerate(parts, 1))]
    assert [row[:2] for row in read_content(tmp_path, format_conllu(*rows))[0]] == [("كلمة", lemmas)]


def test_slashes_that_are_part_of_a_word(tmp_path):
    assert list_pairs(read_content(tmp_path, "في/فِي 1/2/1/2 /// زورو/_ .")) == [
        [("في", "فِي"), ("1/2", "1/2"), ("/", "/"), ("زورو",), (".",)]
    ]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("word\tlemma\nكتب\tكَتَبَ\nولد\n", 3, "this row has 1"),
        ("word\tlemma\nكتب\tكَتَبَ\tVERB\n", 2, "this row has 3"),
        ("word\tlemma\n\tكَتَبَ\n", 2, "no word"),
        ("word\tlemma\tlemma\nكتب\tكَتَبَ\tكُتُب\n", 1, "two columns"),
        ('word,lemma\n"كتب,كَتَبَ\n', 2, "not closed"),
        ("كتب/كَتَبَ\nكتب/كَتَبَ ولد\n", 2, "expected word/lemma"),
        ("كتب/كَتَبَ/VERB\n", 1, "expected word/lemma"),
        (format_conllu("1 كتب كَتَبَ") + "2\tولد\n", 2, "2 fields"),
        (format_conllu("1 كتب كَتَبَ", "1 ولد وَلَد"), 2, "blank line"),
        (format_conllu("1 كتب كَتَبَ", "2-3 وولد", "2 و وَ"), 2, "ends before word 3"),
        ('<sentence>\n<ArabicLexical word="كتب"/></sentence>', 2, "word and lemma"),
        ('<file>\n<ArabicLexical word="كتب" lemma="كَتَبَ"/></file>', 2, "outside"),
        ("<file>\n<sentence>\n</file>", 3, "mismatched tag"),
        ('<!DOCTYPE file [\n<!ENTITY a "b">]><file/>', 2, "entities"),
        ("\nذهب الولد\n", 2, "not CoNLL-U"),
    ],
)
def test_a_malformed_file_is_reported_with_its_line(tmp_path, content, line, cause):
    with pytest.raises(MadkhalError, match=f"corpus.txt, line {line}: .*{cause}"):
        read_content(tmp_path, content)


def test_empty_missing_and_truncated_files(tmp_path):
    with pytest.raises(MadkhalError, match="contains no corpus file"):
        read_corpus(tmp_path)
    with pytest.raises(MadkhalError, match="no such file"):
        read_corpus(tmp_path / "absent")
    with pytest.raises(MadkhalError, match="contains no sentences"):
        read_content(tmp_path, "word\tlemma\n")
    with pytest.raises(MadkhalError, match="gzip file is damaged"):
        read_content(tmp_path, gzip.compress(TABLE.encode())[:-12], "corpus.gz")


def test_a_directory_is_read_in_order_without_its_other_files(tmp_path):
    (tmp_path / "b").mkdir()
    for name, text in {"b/1.txt": "ب/ب", "a.txt": "أ/أ", "README.md": "Hello", ".DS_Store": "\0"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert list_pairs(read_corpus(tmp_path)) == [[("أ", "أ")], [("ب", "ب")]]


def test_the_split_is_seeded_and_loses_nothing():
    training_set, validation_set = split_dataset(range(100), 0.2, seed=1)
    assert len(validation_set) == 20
    assert sorted(training_set + validation_set) == list(range(100))
    assert (
        split_dataset(range(100), 0.2, seed=1)[1]
        == validation_set
        != split_dataset(range(100), 0.2, seed=2)[1]
    )


@pytest.mark.parametrize(
    ("size", "fraction", "validation_set"), [(1, 0.2, 0), (2, 0.01, 1), (2, 0.99, 1), (9, 0, 0)]
)
def test_the_split_leaves_something_to_train_on(size, fraction, validation_set):
    assert len(split_dataset(range(size), fraction)[1]) == validation_set


@pytest.mark.parametrize("encoding", ["utf-16", "cp1256", "iso8859-6", "cp720"])
def test_other_encodings_are_detected(tmp_path, encoding):
    assert list_pairs(read_content(tmp_path, TABLE.encode(encoding))) == PAIRS


def test_damaged_utf8_is_an_error(tmp_path):
    with pytest.raises(MadkhalError, match=r"corpus\.txt.*save it as UTF-8"):
        read_content(tmp_path, TABLE.encode().replace(b"\xd9", b"", 1))


@pytest.mark.parametrize("lemma", ["ـ", "\u064e\u0651", "؟", "???"])
@pytest.mark.parametrize("text", FORMATS.values(), ids=FORMATS)
def test_a_lemma_without_a_letter_is_reported_with_its_line(tmp_path, text, lemma):
    line_number = text[: text.index("وَلَد")].count("\n") + 1
    with pytest.raises(MadkhalError, match=f"corpus.txt, line {line_number}: .* of الولد has no letter"):
        read_content(tmp_path, text.replace("وَلَد", lemma))
