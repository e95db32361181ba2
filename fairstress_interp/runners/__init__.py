"""From prompts to answers and activations: tokens, the prefix tree, replay, backends, distribution."""
