"""What `logit.textbook` needs to be fast on a million rows, and right on awkward ones.

`whitening` makes the terms orthonormal, `likelihood` works out ℓ and its derivatives, `maximum`
climbs to the top, `separation` proves when there is none, and `firth` fits even then.
`cumulative` turns proportional odds into a likelihood of the same kind.

Arrays here are the textbook's transposed, with a column for each group, so that NumPy runs along
long rows.
"""
