"""Finding a position's exact value, with null windows and no evaluation."""
