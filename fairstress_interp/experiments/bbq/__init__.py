"""BBQ (Parrish et al., 2022): its files, its scores, and running a model on it."""
