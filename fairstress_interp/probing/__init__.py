"""Linear probes of stored activations, and the controls that say what they read."""
