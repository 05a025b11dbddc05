"""A documented import path. The code is in `madkhal.papers`."""
