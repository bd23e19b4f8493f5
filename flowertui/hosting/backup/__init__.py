"""This package backs up a host's whole folder, and restores one."""
