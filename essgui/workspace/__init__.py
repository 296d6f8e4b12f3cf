"""What the user is working on, as plain Python that needs no window."""
