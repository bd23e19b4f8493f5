"""Getting the games out of a damaged store."""
