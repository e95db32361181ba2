"""What composes the other packages: sweeps, Core, the probe protocol of the paper, and tracing."""
