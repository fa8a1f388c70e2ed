"""What `batch` and `sites` take."""
