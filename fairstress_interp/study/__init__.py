"""The whole loop as one job, and its HTML report."""
