"""What leaves the app: predictions, CSV and ONNX."""
