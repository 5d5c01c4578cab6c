"""The one reader of files and typed text. A guess is certain, or it is a question.

`questions` records what was tidied and what is asked. `lists` reads θ and rates, each number in
the core's `number_syntax`. Every table is cut into cells by `rows` and `aligned`, and `header`
finds where its data start. `labels` matches spellings.

A file comes from `files`, and goes on through `grid`, `margins` and `columns`, as `reading`
directs. Typed counts come from `typed`, and go on through `counts` and `problem`, or `groups`.
"""
