"""The terminal at the far end of the link: what it can do, what it sends, what it is sent."""
