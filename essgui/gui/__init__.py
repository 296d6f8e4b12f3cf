"""The window: shows the workspace and passes commands to it."""
