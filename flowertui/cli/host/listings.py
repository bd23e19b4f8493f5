"""`flowertui host who` and `flowertui host players` list a host's players."""

import argparse

from flowertui.hosting.account import enter_as_owner


def players(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    folder = enter_as_owner(parser.parse_args(arguments).folder)
    for fingerprint in folder.fingerprints():
        print(fingerprint)
    return 0
