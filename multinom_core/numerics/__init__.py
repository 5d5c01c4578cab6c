"""What makes the mathematics fast and accurate. Each method is tested against the textbook's."""
