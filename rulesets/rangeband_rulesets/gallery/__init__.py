"""Small games to start from, one for each common mechanic. None is a published game."""

GALLERY = True  # Tells a tool to offer these as starting points.
