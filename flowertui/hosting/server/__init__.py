"""Hosting over SSH. Importing this does not need asyncssh; `server` does."""
