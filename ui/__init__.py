"""What only the desktop needs. Runs without a window never import it."""
