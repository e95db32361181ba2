"""The items: their schema, the scenario bank, assembly, readers and splits."""
