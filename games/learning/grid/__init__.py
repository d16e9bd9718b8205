"""Who knows what, for a group’s leaders."""
