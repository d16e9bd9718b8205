"""A game being played: seats, moves, clocks, sockets and pages. It knows no game by name."""
