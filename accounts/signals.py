"""Tells other packages of changes to people, without importing them."""

from django.dispatch import Signal

# Sent with `person`, inside the transaction that erases them and before their row is emptied.
person_erased = Signal()
# Sent with `person`, once they have changed their own address. An administrator saves the row.
email_changed = Signal()
# Sent with `person`, once they are banned.
person_banned = Signal()
# Sent with `people`, a list of ids, inside the transaction that changed whom they may meet.
# `group` is one whose own tables may be concerned too, or `None`.
visibility_changed = Signal()
# Sent in a transaction when the people at a browser change. `before` were logged in under the
# `sessions` keys, and `after` now are, the first as the session's own user. Either may be empty.
players_changed = Signal()
