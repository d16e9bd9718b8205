"""Signals for the apps that keep deck copies, which this app does not import."""

from django.dispatch import Signal

# Sent with `old` and `new`, two digests: whatever has the first copy takes the second.
copy_replaced = Signal()
