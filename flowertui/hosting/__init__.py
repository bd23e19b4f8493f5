"""Other people playing on your computer: the SSH server, and the games that it hosts."""
