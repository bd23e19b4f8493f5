"""The table, and the dialogs that open over it."""
