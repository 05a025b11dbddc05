"""A miniature data directory, with each dictionary in its real file format."""

import gzip
import lzma

NOMINAL = "form_gen=m|form_num=s|stt=i|cas=u"
PLURAL = "gen={}|num=p|" + NOMINAL
STEM_COLUMNS = ["key", "form", "category", "lemma", "pos", "features", "root", "pattern", "gloss", "source"]
AFFIX_COLUMNS = ["key", "form", "category", "features", "tags", "tokens", "gloss"]

# form, category, features
PREFIXES = [
    ("", "P-none", ""),
    ("ٱل#", "P-article", "prc0=Al_det"),
    *[(letter + "َ", "P-a", "asp=i") for letter in "يتنأ"],
    *[(letter + "ُ", "P-u", "asp=i") for letter in "يتنأ"],
    *[(letter + "َأْ", "P-hamza", "asp=i") for letter in "يتن"],
    ("آ", "P-hamza", "asp=i"),
    ("لَاـيَ", "P-a", "asp=i|prc0=lA_neg|correctness=n"),
]
SUFFIXES = [
    ("ُ", "S-bare", "form_gen=m|form_num=s|stt=d|cas=n"),
    ("ِ", "S-bare", "form_gen=m|form_num=s|stt=d|cas=g"),
    ("اً", "S-bare", "form_gen=m|form_num=s|stt=i|cas=a"),
    ("ُهَا", "S-bare", "form_gen=m|form_num=s|stt=c|cas=n|enc0=3fs_poss"),
    ("َانِ", "S-dual", "form_gen=m|form_num=d|stt=i|cas=n"),
    ("َيْنِ", "S-dual", "form_gen=m|form_num=d|stt=i|cas=g"),
    ("ُونَ", "S-plural", "form_gen=m|form_num=p|stt=i|cas=n"),
    ("ِينَ", "S-plural", "form_gen=m|form_num=p|stt=i|cas=g"),
    ("َةُ", "S-feminine", "form_gen=f|form_num=s|stt=d|cas=n"),
    ("َتُهَا", "S-feminine", "form_gen=f|form_num=s|stt=c|cas=n|enc0=3fs_poss"),
    ("َاتُ", "S-at", "form_gen=f|form_num=p|stt=d|cas=n"),
    ("َ", "S-perfect", "asp=p|per=3|gen=m|num=s"),
    ("َتْ", "S-perfect", "asp=p|per=3|gen=f|num=s"),
    ("ْتُ", "S-perfect", "asp=p|per=1|gen=u|num=s"),
    ("ْنَا", "S-perfect", "asp=p|per=1|gen=u|num=p"),
    ("ُواْ", "S-perfect", "asp=p|per=3|gen=m|num=p"),
    ("ُ", "S-imperfect", "asp=i|mod=i|per=3|gen=m|num=s"),
    ("ْ", "S-imperfect", "asp=i|mod=j|per=3|gen=m|num=s"),
    ("ُ", "S-imperfect", "asp=i|mod=i|per=3|gen=f|num=s"),
    ("ُ", "S-imperfect", "asp=i|mod=i|per=1|gen=u|num=s"),
    ("ُونَ", "S-imperfect", "asp=i|mod=i|per=3|gen=m|num=p"),
    ("ُواْ", "S-imperfect", "asp=i|mod=j|per=3|gen=m|num=p"),
    ("ْ", "S-imperative", "asp=c|mod=i|per=2|gen=m|num=s"),
]
# stem category: its prefix categories, and its suffix categories
CATEGORIES = {
    "X-noun": ("P-none P-article", "S-bare S-dual"),
    "X-bare": ("P-none P-article", "S-bare"),
    "X-feminine": ("P-none P-article", "S-feminine S-at"),
    "X-ta": ("P-none P-article", "S-feminine"),
    "X-adjective": ("P-none P-article", "S-bare S-dual S-plural S-feminine S-at"),
    "X-perfect": ("P-none", "S-perfect"),
    "X-imperative": ("P-none", "S-imperative"),
    "X-a": ("P-a", "S-imperfect"),
    "X-u": ("P-u", "S-imperfect"),
    "X-hamza": ("P-hamza", "S-imperfect"),
}
# lemma, root, gloss, imperfect stem, its category, imperative stem
VERBS = [
    ("كَتَب", "ك.ت.ب", "write", "كْتُب", "X-a", "ٱُكْتُب"),
    ("دَرَس", "د.ر.س", "learn;study", "دْرُس", "X-a", "ٱُدْرُس"),
    ("ذَهَب", "ذ.ه.ب", "go", "ذْهَب", "X-a", "ٱِذْهَب"),
    ("عَلِم", "ع.ل.م", "know", "عْلَم", "X-a", "ٱِعْلَم"),
    ("عَلَّم", "ع.ل.م", "teach", "عَلِّم", "X-u", "عَلِّم"),
    ("أَكَل", "أ.ك.ل", "eat", "كُل", "X-hamza", "كُل"),
]
# form, category, lemma, pos, features, root, gloss
NOMINALS = [
    ("كِتَاب", "X-noun", "كِتَاب", "noun", NOMINAL, "ك.ت.ب", "book"),
    ("كِتَاب", "X-noun", "كِتَاب", "noun", NOMINAL, "ك.ت.ب", "written_message"),
    ("كُتُب", "X-bare", "كِتَاب", "noun", PLURAL.format("m"), "ك.ت.ب", "book"),
    ("وَلَد", "X-noun", "وَلَد", "noun", NOMINAL, "و.ل.د", "boy"),
    ("قَلَم", "X-noun", "قَلَم", "noun", NOMINAL, "ق.ل.م", "pen"),
    ("عِلْم", "X-noun", "عِلْم", "noun", NOMINAL, "ع.ل.م", "knowledge"),
    ("ذَهَب", "X-bare", "ذَهَب", "noun", NOMINAL, "ذ.ه.ب", "gold"),
    ("مَدْرَس", "X-feminine", "مَدْرَسَة", "noun", NOMINAL, "د.ر.س", "school"),
    ("لُغ", "X-feminine", "لُغَة", "noun", NOMINAL, "ل.غ.و", "language"),
    ("طَالِب", "X-adjective", "طَالِب", "noun", NOMINAL, "ط.ل.ب", "student"),
    ("طَلَب", "X-ta", "طَالِب", "noun", PLURAL.format("m"), "ط.ل.ب", "student"),
    ("أَغَانِي", "X-bare", "أُغْنِيَة", "noun", PLURAL.format("f"), "غ.ن.ي", "song"),
    ("كَبِير", "X-adjective", "كَبِير", "adj", NOMINAL, "ك.ب.ر", "large"),
    ("زَيْد", "X-bare", "زَيْد", "noun_prop", NOMINAL, "", "Zayd"),
    ("مَع", "X-bare", "مَع", "noun", NOMINAL, "", "with"),
]
NAMES = {"لندن": "London", "القاع": "Al_Qaa", "الاباما": "Alabama", "زيد": "Zaid"}
WIKTIONARY_NOUNS = [
    ("قلم", "قَلَم", "noun", "أَقْلَامٌ", "pen"),
    ("عصفور", "عُصْفُور", "noun", "عَصَافِيرُ", "small bird (any), sparrow"),
    ("مدرسة", "مِدْرَسَة", "noun", "", "school"),
    ("ناخوذة", "نَاخُوذَة", "noun", "", "alternative form of نَاخُوذَاة"),
]
WIKTIONARY = [("فتح", "فَتَح|فَتِح", "verb", "verb: to open", "فَتَحَ فَتَحَتْ يَفْتَحُ يُفْتَحُ")]
WORDNET = [("حتْف", "n", "حتف", "", "15143726-n"), ("كرِيت", "n", "", "", "08784333-n")]
VOWELLED_TEXT = "فَتَحَ الْمُعَلِّمُ الْبَابَ، وَلَقِيَ الْحَتْفَ فِي التَّعْلِيمِ.\n" * 2
PLAIN_TEXT = "قرأ الكاتب عن التعليم المدرسي والكتب المدرسية\n" * 3


def write_table(path, columns, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(path, "wt", encoding="utf-8") as file:
        file.writelines("\t".join(row) + "\n" for row in [columns, *rows])


def write_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))


def generate_stems():
    yield from NOMINALS
    for lemma, root, gloss, imperfect, category, imperative in VERBS:
        yield lemma, "X-perfect", lemma, "verb", "asp=p|vox=a", root, gloss
        yield imperfect, category, lemma, "verb", "asp=i|vox=a", root, gloss
        yield imperative, "X-imperative", lemma, "verb", "asp=c|vox=a", root, gloss


def write_camel_morph(directory):
    for name, affixes in [("prefixes", PREFIXES), ("suffixes", SUFFIXES)]:
        write_table(
            directory / f"{name}.tsv.xz", AFFIX_COLUMNS, [("", *affix, "", "", "") for affix in affixes]
        )
    stems = [("", *fields, "", gloss, "lex") for *fields, gloss in generate_stems()]
    write_table(directory / "stems.tsv.xz", STEM_COLUMNS, stems)
    names = [
        (name, name, "X-bare", name, "noun_prop", NOMINAL, "", "", gloss, "wiki")
        for name, gloss in NAMES.items()
    ]
    write_table(directory / "names.tsv.xz", STEM_COLUMNS, names)
    prefix_stem = [
        (prefix, stem) for stem, (prefixes, _) in CATEGORIES.items() for prefix in prefixes.split()
    ]
    write_table(directory / "prefix-stem.tsv.xz", ["prefix", "stem"], prefix_stem)
    stem_suffix = [
        (stem, suffix) for stem, (_, suffixes) in CATEGORIES.items() for suffix in suffixes.split()
    ]
    write_table(directory / "stem-suffix.tsv.xz", ["stem", "suffix"], stem_suffix)


def write_data_directory(data_directory):
    """Write all that `read_lexicon` reads: lexicon/, plain/barec.txt.gz and vowelled/barec.txt.gz."""
    lexicon = data_directory / "lexicon"
    write_camel_morph(lexicon / "camel-morph")
    write_table(
        lexicon / "wiktionary-nouns-2026.tsv.xz",
        ["headword", "vowelled", "pos", "plurals", "gloss"],
        WIKTIONARY_NOUNS,
    )
    write_table(
        lexicon / "wiktionary-2022.tsv.xz", ["headword", "vowelled", "pos", "glosses", "forms"], WIKTIONARY
    )
    write_table(lexicon / "wordnet.tsv.xz", ["lemma", "pos", "root", "broken_plurals", "synsets"], WORDNET)
    write_text(data_directory / "plain" / "barec.txt.gz", PLAIN_TEXT)
    write_text(data_directory / "vowelled" / "barec.txt.gz", VOWELLED_TEXT)
    return data_directory
