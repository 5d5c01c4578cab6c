"""The contents of pages' tabs. Only the open tab's view runs."""
