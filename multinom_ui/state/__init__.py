"""What a link holds, and what a browser keeps beside it."""
