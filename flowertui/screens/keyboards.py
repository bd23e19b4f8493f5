"""Other keyboards than the US one: what their keys stand for, and where their letters lie."""

# The letter keys, row by row from the top.
LETTERS = {
    "qwerty": "qwertyuiop asdfghjkl zxcvbnm",
    "azerty": "azertyuiop qsdfghjklm wxcvbn",
    "qwertz": "qwertzuiop asdfghjkl yxcvbnm",
    "dvorak": "pyfgcrl aoeuidhtns qjkxbmwvz",
    "colemak": "qwfpgjluy arstdhneio zxcvbkm",
}
_BY_POSITION = {
    sign: plain
    for signs, plains in (
        ("&é\"'(-è_çà§", "12345678906"),  # AZERTY's top row, and the Belgian six
        ("йцукенгшщзфывапролдячсмитьюіў", "qwertyuiopasdfghjklzxcvbnm.so"),
        ("Ж", ":"),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    )
    for sign, plain in zip(signs, plains, strict=True)
}


def readings(character: str) -> list[str]:
    """What a player who pressed this key may have meant, the likeliest first."""
    small = character.lower()
    placed = _BY_POSITION.get(character) or _BY_POSITION.get(small, small)
    return [character, small, placed if character == small else placed.upper(), placed]
