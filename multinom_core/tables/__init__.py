"""The one reader of files and typed text. A guess is certain, or it is a question.

`questions` records what was tidied and what is asked. `lists` reads several numbers, each in the
core's `number_syntax`. `rows` and `aligned` cut text into cells, and `labels` matches spellings.

A file goes through `files`, `header`, `grid`, `margins` and `columns`, as `reading` directs. Typed
counts go through `typed` and `counts`, and their hypothesis through `problem`. Only the modules
for files import pandas.
"""
