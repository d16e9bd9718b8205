"""What a pupil's login card says.

It is derived from the site's secret key and a salt in the pupil's row. So a leader can print it
again, the database alone gives nothing away, and a class does not wait for thirty slow hashes.
"""

from django.utils.crypto import constant_time_compare, salted_hmac

# Printed cards depend on these, so they do not follow the module when it moves.
_PASSWORD_SALT = "accounts.cards.password"
_TOKEN_SALT = "accounts.cards.token"
# Easy to read and to type, and poor in rude words in either language.
_SYLLABLES = [consonant + vowel for consonant in "dfjmnrtv" for vowel in "aiou"]
_DIGITS = "23456789"


def card_password(salt: str) -> str:
    digest = salted_hmac(_PASSWORD_SALT, salt, algorithm="sha256").digest()
    a, b, c, d = (_SYLLABLES[byte % len(_SYLLABLES)] for byte in digest[:4])
    number = "".join(_DIGITS[byte % len(_DIGITS)] for byte in digest[4:6])
    return f"{a}{b}-{c}{d}-{number}"


def is_card_password(salt: str, typed: str) -> bool:
    """Whatever a phone's keyboard did to capitals, dashes and spaces."""
    bare = "".join(filter(str.isalnum, typed.lower()))
    return constant_time_compare(bare, card_password(salt).replace("-", ""))


def card_token(salt: str) -> str:
    """For its QR code."""
    return salted_hmac(_TOKEN_SALT, salt, algorithm="sha256").hexdigest()[:24]
