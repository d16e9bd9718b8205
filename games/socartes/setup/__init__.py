"""Setting a table of SoCartes: its families, the cards drawn from them, and its variants."""
