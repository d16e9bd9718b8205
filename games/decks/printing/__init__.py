"""A deck as a PDF to print and cut out. Python says what each card holds, and Typst lays it out."""
