"""The defaults of `madkhal train default`. Importing this needs no PyTorch."""

EPOCHS = 12
PATIENCE = 4
LEARNING_RATE = 0.004
FINE_TUNING_LEARNING_RATE = 0.001
VALIDATION_FRACTION = 0.2
MAX_BATCH_SIZE = 1024
