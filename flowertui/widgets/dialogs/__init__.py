"""Menus, pages, the prompt and the colour picker.

They are plain objects that take a key and act at once. Textual's screens and focus change a few
messages later, which would send keys typed ahead to the wrong place.
"""
