"""What makes the pipeline fast: the word cache, batching, the process pool and ONNX sessions."""
