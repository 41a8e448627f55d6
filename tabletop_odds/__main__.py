import sys

from tabletop_odds.cli import main

sys.exit(main())
