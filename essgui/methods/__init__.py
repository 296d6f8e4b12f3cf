"""Ways to rank proteins, and the registry that lists them."""
