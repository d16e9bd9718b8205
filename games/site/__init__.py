"""What spans the rooms: the home page, the rules pages, health, and the replay command."""
