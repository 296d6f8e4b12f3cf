"""A ranking that weighs every kind of evidence, from seeds alone or from full labels."""
