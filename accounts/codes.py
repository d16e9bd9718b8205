"""The codes that people read out and type, to join a table or a group."""

import secrets

# No vowel, so that a code spells no word, and no digit, so that one keyboard types it all.
CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ"


def random_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
