"""Shows how TensorFlow's AutoGraph rewrites Python, and records how a program is traced."""
