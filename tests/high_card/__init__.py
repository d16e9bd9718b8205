"""High card, a whole game in few lines. docs/adding-a-game.md walks through it."""
