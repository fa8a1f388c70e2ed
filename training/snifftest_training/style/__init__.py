"""The default recipe: word weights for a verdict and a small reader of signs."""
