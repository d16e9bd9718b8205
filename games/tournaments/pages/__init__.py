"""What a tournament's pages and files show."""
