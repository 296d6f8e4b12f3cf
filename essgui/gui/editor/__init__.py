"""The dialogs that put a dataset together and show where it came from."""
