"""How the rooms that keep copies hear of them, without this one knowing those."""

from django.dispatch import Signal

# Sent with `old` and `new`, two digests: whatever has the first copy takes the second.
copy_replaced = Signal()
