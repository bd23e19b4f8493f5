"""Card faces, colours and characters."""
