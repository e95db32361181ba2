"""The asymmetry metrics, their intervals, paired comparison and the gate."""
