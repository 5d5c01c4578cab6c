"""Nominal logistic regression: log(θ_j/θ₁) = xᵀβ_j.

Begin with `textbook`, which is the whole model on one page. `fit` takes a data frame to the same
answer: `groups` counts its cases, `design` builds x, and `numerics.logit` finds β quickly. The
other files each say one thing about a finished fit.
"""
