"""A guided first game of each set of rules. It is a script, so nothing about it is stored."""
