"""The coach of SoCartes."""
