"""The shipped model's card, which needs the outside corpus and saved pages."""
