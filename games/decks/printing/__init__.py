"""A deck as a PDF to print and cut out. Python says what each card holds, and Typst lays it out."""

from games.decks.printing.content import Printout
from games.decks.printing.pdf import deck_pdf, missing_letters, write_deck_pdf

__all__ = ["Printout", "deck_pdf", "missing_letters", "write_deck_pdf"]
