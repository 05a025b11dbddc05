"""`python -m madkhal`."""

import sys

from madkhal.cli import main

if __name__ == "__main__":
    sys.exit(main())
