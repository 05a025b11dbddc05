"""A word's readings out of context."""

from madkhal.results import Reading, create_result
from madkhal.runtime.attribute_sources import IsolatedWord
from madkhal.runtime.attributes import PendingAttributes
from madkhal.runtime.word_forms import WordForm, WordFormFactory

MIN_BACKOFF_PROBABILITY = 0.01  # below it, a lemma that no dictionary has is not listed


def create_readings(
    forms: list[WordForm], probabilities: list[float], factory: WordFormFactory
) -> list[Reading]:
    """Rank the `forms` of one word. Those that a user's entry has replaced are merged."""
    readings: dict[object, Reading] = {}
    ranked = sorted(zip(forms, probabilities, strict=True), key=lambda pair: -pair[1])
    min_probability = min(MIN_BACKOFF_PROBABILITY, ranked[0][1])
    for form, probability in ranked:
        key = form.lemma if form.is_user_entry else form
        if key in readings:
            readings[key] = readings[key]._replace(probability=readings[key].probability + probability)
        elif form.is_known or probability >= min_probability:
            fields = Reading(
                lemma=form.lemma,
                pos=form.pos,
                stem=form.stem,
                root=form.root,
                segments=form.segments,
                probability=probability,
                known=form.is_known,
            )
            source = IsolatedWord(factory.create_tagged_word(form, form.pos))
            readings[key] = create_result(Reading, fields, PendingAttributes(_source=source))
    return sorted(readings.values(), key=lambda reading: -reading.probability)
