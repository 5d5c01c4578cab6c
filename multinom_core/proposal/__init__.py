"""Between a table and its fit: a first model to offer, and what must be asked before fitting one.

`layout` finds the response and its counts, `predictors` adds to them, and `doubts` asks.
"""
