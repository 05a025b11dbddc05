"""The server's default limits, which the command line shows without importing the framework."""

MEGABYTE = 1_000_000
MAX_BODY_BYTES = 5 * MEGABYTE  # about 450,000 Arabic words
MAX_TOKENS = 600_000  # admits that many words, and their punctuation
MAX_SMALL_BODY_BYTES = 16_000  # a few milliseconds of work
UPLOAD_TIMEOUT_SECONDS = 30
WORKER_COUNT = 2
