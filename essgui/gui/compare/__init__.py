"""The Compare tab: any set of methods on the current seeds."""
