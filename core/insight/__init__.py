"""Questions to ask of a run: why, where it errs, and how near the optimum it is."""
