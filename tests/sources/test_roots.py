import gzip
import lzma

import pytest

from madkhal.morphology.types import Host
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.roots import assign_roots

FILES = {
    "lexicon/camel-morph/stems.tsv.xz": (
        lzma.open,
        "lemma pos root\nدَرَس verb د.ر.س\nسَمَّى verb س.م.ي\nمَرّ verb م.ر.ر\nمَرُور noun \nطُنّ noun ",
    ),
    "lexicon/wordnet.tsv.xz": (lzma.open, "lemma pos root\nقَلَم n قلم\nطُنّ n طنن"),
    "gold/maqam-train.tsv.gz": (gzip.open, "vowelled lemma pos\nسَمَّاكُمُ سَمَّى VERB\nدَرَسُوا دَرَس VERB"),
    "gold/quran-train.tsv": (open, "vowelled root\nسَمَّاكُمُ سمو\nدَرَسُوا كتب"),
}


@pytest.fixture
def data_directory(tmp_path):
    for name, (open_file, text) in FILES.items():
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with open_file(path, "wt", encoding="utf-8") as file:
            file.write(text.replace(" ", "\t") + "\n")
    return tmp_path


def create_stem(lemma, pos, root):
    return StemEntry(form=lemma, category="X", host=Host.NOUN, lemma=lemma, pos=pos, root=root)


@pytest.mark.parametrize(
    ("lemma", "pos", "root", "expected"),
    [
        pytest.param("كِتَاب", "NOUN", "كتب", "كتب", id="fitting root"),
        pytest.param("أَمْرِيكِيّ", "ADJ", "ءمرك", None, id="no native pattern"),
        pytest.param("مِتْر", "NOUN", "متر", None, id="listed loanword"),
        pytest.param("مَاء", "NOUN", "موء", "موه", id="listed irregular word"),
        pytest.param("فَيْرُوس", "NOUN", "NTWS", None, id="placeholder"),
        pytest.param("دَرَسَ", "VERB", "درس", "درس", id="a Quranic root must fit"),
        pytest.param("سَمَّى", "VERB", "سمي", "سمو", id="Quranic weak radical"),
        pytest.param("تَسْمِيَة", "NOUN", "سمي", "سمو", id="Quranic weak radical in the same family"),
        pytest.param("أَطْفَأَ", "VERB", "طفي", "طفء", id="hamza filed as a weak radical"),
        pytest.param("قَلَم", "NOUN", None, "قلم", id="WordNet"),
        pytest.param("طُنّ", "NOUN", None, None, id="rootless in Camel Morph"),
        pytest.param("مَدْرُوس", "ADJ", None, "درس", id="derived pattern of a known root"),
        pytest.param("دُرْس", "NOUN", None, None, id="short pattern"),
        pytest.param("دَارِس", "PROPN", None, None, id="name without a root"),
        pytest.param("اِسْتَمَرَّ", "VERB", None, "مرر", id="geminate verb"),
        pytest.param("تَصَحَّرَ", "VERB", None, "صحر", id="verb of an unknown root"),
    ],
)
def test_the_root_of_a_lemma(data_directory, lemma, pos, root, expected):
    (stem,) = assign_roots([create_stem(lemma, pos, root)], data_directory)
    assert stem.root == expected


def test_all_stems_of_a_lemma_get_one_root_without_data_files(tmp_path):
    stems = [create_stem("مَصِير", "NOUN", root) for root in (None, "صير", "صير", "مصر")]
    assert [stem.root for stem in assign_roots(stems, tmp_path)] == ["صير"] * len(stems)
