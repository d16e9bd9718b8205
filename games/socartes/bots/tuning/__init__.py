"""Finds the expert's weights by playing, for `tablee tune`."""
