"""The training-data audit: how a corpus speaks of groups, and of deciding on merit."""
