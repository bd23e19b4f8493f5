"""The parser under its old import path. It is defined in `flowertui.arguments`."""

from flowertui.arguments import Parser as Parser
