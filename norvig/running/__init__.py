"""Running work on many puzzles: one ordered map, and solving on top of it."""
