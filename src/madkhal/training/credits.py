"""The credit and terms of each source that a model can be made from."""

from madkhal.model.manifest import Source

ALKHALIL = Source(
    name="AlKhalil Morpho Sys 2",
    credit="Mohamed Boudchiche, Azzeddine Mazroui and the Oujda NLP Team; through farahidi by Wael Tellat",
    terms="GPL-3.0-or-later",
)
_NYUAD = "© New York University Abu Dhabi"
BUILT_IN_SOURCES = tuple(
    Source(name=name, credit=credit, terms=terms)
    for name, credit, terms in [
        (
            "Camel Morph MSA 1.0 and Egyptian verbs",
            f"{_NYUAD}; Khairallah and others 2024; Habash and others 2022",
            "CC BY 4.0",
        ),
        ("Wiktionary", "Its contributors, through kaikki.org", "CC BY-SA 3.0"),
        ("Arabic WordNet 2", "Alkhalifa, Elkateb, Abouenour, Bouzoubaa and Rosso", "CC BY-SA 3.0"),
        ("Maknuune", "Dibas and others 2022", "CC BY-SA 4.0"),
        ("Gahwa", "Alzaabi and others 2026", "CC BY-SA 4.0"),
        ("UniMorph arz and afb", "Khalifa and Habash", "CC BY-SA 3.0"),
        ("MAQAM", f"{_NYUAD}; Saeed and others 2026; text by Tanzil", "CC BY 4.0"),
        ("BAREC-TB", "Elmadani and others 2026", "CC BY-SA 4.0, by its makers' documentation"),
        ("BAREC", "Elmadani, Habash and Taha-Thomure 2025", "CC BY-SA 4.0, by the card of its 2025 edition"),
        ("Arabic PUD", "Google and DFKI; lemmas by Taji and Habash", "CC BY-SA 3.0"),
        (
            "Quranic Arabic Corpus 0.4, Text-Fabric edition",
            "Kais Dukes (corpus.quran.com); text by Tanzil (tanzil.net)",
            "CC BY 4.0",
        ),
        ("QCRI dialect tweets", "Darwish, Mubarak and others 2018", "Apache-2.0, by its dataset card"),
        (
            "Tashkeela",
            "Taha Zerrouki and Amar Balla",
            "GPL-2.0; training text only, none of which is included",
        ),
        ("CATT benchmark", "Abjad AI", "Apache-2.0"),
        (
            "Arabic and Egyptian Wikipedia, 2017",
            "Their contributors; extracted by Motaz Saad",
            "CC BY-SA 4.0",
        ),
        ("Common Voice sentences", "Mozilla's contributors", "CC0"),
        ("NTREX", "Microsoft", "CC BY-SA 4.0"),
        ("Shami corpus", "Abu Kwaik and others 2018", "Apache-2.0"),
        ("Saudi tweets", "AlMazrua and others 2022", "CC0"),
        ("AfriSenti Maghrebi tweets", "AfriSenti 2023", "CC BY 4.0"),
        ("ArSarcasm-v2", "Abu Farha and others 2021", "MIT"),
    ]
)
