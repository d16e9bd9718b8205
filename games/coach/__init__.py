"""Hints, the notebook, turning points and the guided first games."""
