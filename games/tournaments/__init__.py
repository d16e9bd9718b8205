"""Tournaments that run themselves, over tables that know nothing of them."""
