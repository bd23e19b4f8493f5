"""What changes when the player is not the owner of the computer."""
