"""Reading tables of categories and counts from text files, as people really save them."""
