"""A result in words, as blocks, and the ways to show them. Nothing here knows what the result was."""
