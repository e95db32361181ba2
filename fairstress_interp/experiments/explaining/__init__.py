"""The reasons that a model gives for its choices."""
