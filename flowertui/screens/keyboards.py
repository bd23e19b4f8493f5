"""What the keys of keyboards other than the US one are taken to mean."""

# For a character on another keyboard, the character that the US keyboard has on the same key.
_US_KEY_FOR = {
    key: us_key
    for keys, us_keys in (
        ("&é\"'(-è_çà§", "12345678906"),  # AZERTY's top row, and the Belgian six
        ("йцукенгшщзфывапролдячсмитьюіў", "qwertyuiopasdfghjklzxcvbnm.so"),
        ("Ж", ":"),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    )
    for key, us_key in zip(keys, us_keys, strict=True)
}


def possible_keys(character: str) -> list[str]:
    """Return the keys that a player who typed `character` may have meant, the likeliest first."""
    lower = character.lower()
    us_key = _US_KEY_FOR.get(character) or _US_KEY_FOR.get(lower, lower)
    return [character, lower, us_key if character == lower else us_key.upper(), us_key]
