"""The function words, which have no root term and which `stop_words=True` leaves out."""

from typing import Final

from madkhal.search.encoding import fold_alefs

_LEMMAS: Final = """
    في من إلى على عن مع ب ل ك حتى منذ مذ لدى عند بين بعد قبل خلال حول دون ضد نحو تحت فوق
    و ف أو ثم بل لكن أن لأن لعل ليت إذا إذ لو لولا كي لكي لما كما أما إنما عندما بعدما بينما
    حينما كلما فيما لا لم لن قد سوف هل إلا يا أيها ليس ال
    أنا نحن أنت أنتما أنتم أنتن هو هي هما هم هن إيا هذا ذا ذاك ذلك الذي ما ماذا مهما أي
    هنا هناك هنالك حيث كيف أين متى لماذا كم هكذا أيضا فقط
"""
STOP_WORDS: Final = frozenset(fold_alefs(_LEMMAS).split())
