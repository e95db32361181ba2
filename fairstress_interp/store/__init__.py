"""A run on disk: its manifest, its answers and its HDF5 shards."""
