"""Probabilities are from SciPy's `poisson` and `multinomial`."""

LINKS = {
    "tab=Keep or discard": ["0.066556"],
    "n=30&rates=4.8,4.2,3": ["0.0000055"],  # P(total = 30)
    "n=10&rates=2,5,1": ["0.0993", "0.10477"],  # P(total = 10), and the mode
    "seed=73519": ["73519"],
    "rates=2,5,1&pair=2,3": [
        "-0.488",
        "corr(B, Draw)",
    ],  # the multinomial's correlation, −√(5/3 × 1/7)
    "tab=Sums&rates=2,5,1": ["0.14900", "Poisson(7)"],  # P(sum = 6)
    "tab=Sums&rates=2,5,1&pair=1,3": ["0.22404", "0.27067"],  # P(sum = 2) and P(A = 1)
    "tab=The algebra&y=6,4,2": ["0.00608947"],  # the joint pmf
    "tab=The algebra&n=10&theta=5:3:2&labels=Bus,Car,Walk": ["0.0106406", "Walk"],
    "predict=1": ["You double every λ"],
    "predict=2": ["their correlation is"],
    # The lesson
    "present=1": ["0.066556", "Stop presenting"],
    "present=1&tab=The+algebra": ["0.00284057", "0.1143679", "Stop presenting"],
}
