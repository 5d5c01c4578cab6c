"""Nominal logistic regression: log(θ_j/θ₁) = xᵀβ_j.

Begin with `textbook`, which is the whole model on one page. `model` takes a data frame to the same
answer: `groups` counts its cases, `design` builds x, and `fit` has `numerics.logit` find β quickly.
`ordinal` is a second model on the same x. The other files each say one thing about a finished fit.
"""
