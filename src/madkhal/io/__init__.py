"""Reading users' files and writing results."""

STANDARD_STREAM = "-"  # the path that means standard input or standard output
