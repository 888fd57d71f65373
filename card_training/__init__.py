"""Trains the card finder on invented decks and public-domain ones. docs/recordings.md has the commands."""
