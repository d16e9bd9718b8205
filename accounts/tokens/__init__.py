"""The tokens with which programs act for a person."""
