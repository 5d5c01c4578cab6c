"""The controls and the frame that pages share."""
