"""Each kind of file, from its bytes to sheets of cells and back."""
