"""Nominal logistic regression: log(θ_j/θ₁) = xᵀβ_j."""
