"""The Explore tab: choose seeds, step through a run, and see why."""
