"""The default recipe: a linear model of common words and word pairs, trained to ignore shortcuts."""
