"""From a class list, pasted or sent as a file, to the first names of new pupils."""
