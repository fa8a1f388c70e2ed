"""The scripts, styles and types that draw a result. A package only so that the server can find them."""
