"""Asking by answer: a missing card is locked until its player has named it."""
