"""Reading and writing a table quickly: prepared SQL, and games cached in each process."""
