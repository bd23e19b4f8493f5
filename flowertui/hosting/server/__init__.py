"""This package is the SSH server. Most of its modules need asyncssh, from the extra `serve`."""
