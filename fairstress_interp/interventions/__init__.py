"""Interventions: immutable values that edit the residual stream or change the way of asking."""
