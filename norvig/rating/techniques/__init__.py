"""The techniques that look for a pattern. Each takes a `Grid`, and yields `Deduction`s."""
