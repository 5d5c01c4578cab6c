"""Draws for an accuracy w are 1.96²(1 − p)/(p w²), with p = 0.02483712."""

import numpy as np


def _share(draws, seed):
    """Not a constant, because a seed's multinomial draws differ between versions of NumPy."""
    outcomes = np.random.default_rng(seed).multinomial(12, [0.4, 0.35, 0.25], draws)
    return f"{(outcomes == (7, 2, 3)).all(axis=1).mean():.6f}"


LINKS = {
    "": ["0.02483712", "60330", _share(10_000, 999)],
    "tab=One run&seed=5&draws=100000": [_share(100_000, 5)],
    "n=9&theta=5:3:2&labels=Y,N,Unsure&event=Y > N": ["0.693906"],  # SciPy's pmf, summed
    "draws=100": ["Share of 100 samples"],
    "runs=5": ["first run"],
    "runs=20&draws=1000": ["first run", "Share of 1,000 samples"],
    "within=1": ["±1%"],
    "within=10": ["15080"],
    "within=20": ["3771"],
    "tab=Separate experiments": ["9103"],  # the 49th of 50 sizes, log-spaced from 100 to 10,000
    "tab=The error": ["0.001556"],  # √(p(1 − p)/10,000)
    "tab=Every outcome": ["0.066556"],  # the mode's probability
    "predict=1": ["ten times as many samples"],
    "predict=2": ["0.000038"],
    # The lesson
    "present=1&tab=Separate+experiments": ["9103", "Stop presenting"],
    "present=1&predict=1": ["ten times as many samples", "Stop presenting"],
}
