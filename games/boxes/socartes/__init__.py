"""SoCartes at a table."""
