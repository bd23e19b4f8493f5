"""This package lets other people play on your computer.

`server` speaks SSH and imports no game. `player` runs a hosted game and imports no SSH. The modules
beside them are what the two share.
"""
