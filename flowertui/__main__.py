import sys

from flowertui.cli import main

sys.exit(main())
