"""The debiasing contest: every method fitted, tuned and tested on scenarios apart."""
