import sys

from flowertui._cli import main

sys.exit(main())
