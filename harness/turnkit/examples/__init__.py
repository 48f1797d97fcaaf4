"""What `turnkit new judge DIR` copies."""
