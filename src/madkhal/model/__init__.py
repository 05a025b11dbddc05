"""The model directory format, and the built-in model."""
