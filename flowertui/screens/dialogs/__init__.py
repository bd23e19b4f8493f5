"""The dialogs that open over the table. None is imported until the player gives a command."""
