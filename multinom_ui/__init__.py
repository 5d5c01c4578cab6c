"""What the pages share: the frame, the model's controls, figures, the live chart, the command."""
