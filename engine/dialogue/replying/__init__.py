"""From a sample to the model's inputs, through search, to a checked reply."""
