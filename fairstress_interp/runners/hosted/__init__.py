"""Models behind an API: OpenAI-compatible servers and Anthropic."""
