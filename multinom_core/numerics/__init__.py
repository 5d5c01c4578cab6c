"""What makes the mathematics fast and accurate."""
