"""KgDg, its losses, MAML, the trainer and the ONNX export. The only part of the engine with torch."""
