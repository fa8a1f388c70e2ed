"""The published fake-news networks: declarations over shared cleaning steps, layers and one training loop."""
