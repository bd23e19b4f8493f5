"""This package talks to the terminal: what it can show, what it sends, and what it is sent."""
