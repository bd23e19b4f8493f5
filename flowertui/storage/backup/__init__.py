"""This package writes backups, checks them, and merges them into a player's files."""
