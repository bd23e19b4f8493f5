"""The full-screen game: keys and clicks in, a picture out."""
