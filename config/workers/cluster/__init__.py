"""A site of many processes on one machine, to try it out and to test it."""
