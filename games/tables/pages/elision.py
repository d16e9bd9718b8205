"""French elision before a name: « au tour de Léa », but « au tour d’Anna »."""

import re
from functools import lru_cache

from django.utils.translation import get_language

from accounts.languages import base_language
from accounts.names import folded

# Y is a consonant before a vowel (Yann). H is silent in these names, and sounded in most others.
_VOWEL_SOUND = re.compile(
    r"[aeiou]|y(?![aeiou])|h(adri|ect|el[eo]|enri|er[cmv]|ila|ipp|ono|or[at]|u[bg]|yac)"
)


def filled(sentence: str, **names: str) -> str:
    """`sentence % names`, eliding « de » and « que » before a name that calls for it."""
    if base_language(get_language()) == "fr":
        for blank in filter(lambda blank: _starts_with_a_vowel(names[blank]), names):
            sentence = re.sub(rf"\b(d|qu)e (?=%\({blank}\))", r"\1’", sentence)
    return sentence % names


@lru_cache(maxsize=4096)
def _starts_with_a_vowel(name: str) -> bool:
    return bool(_VOWEL_SOUND.match(folded(name)))
