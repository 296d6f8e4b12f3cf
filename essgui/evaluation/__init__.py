"""How well methods do, and what their candidates have in common."""
