"""Options, argument files and presets, and the tuning that writes them."""
