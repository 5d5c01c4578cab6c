"""Chances are sums of SciPy's `multinomial.pmf` over all outcomes."""

LINKS = {
    "": ["0.515005"],
    "event=A%2B0.5*Draw>=7+given+B<3": ["0.967149"],
    "n=9&theta=5:3:2&labels=Y,N,Unsure&event=Y > N": ["0.693906"],
    "tab=Picture&event=max >= 7": ["0.257097"],
    "tab=How many trials?": ["830"],
    "tab=How many trials?&target=0.75": ["156"],
    # The curve's point at which that category's θ is 0.5
    "tab=Change one θ": ["0.74897"],
    "tab=Change one θ&vary=2": ["0.17919"],
    "tab=Check by simulation": ["of 100,000"],
    "tab=Python": ["from multinom_core import"],
    "predict=1": ["six or more sixes"],
    "predict=2": ["1% of packs"],
    "predict=3": ["12-game match"],
    # The lesson
    "present=1": ["0.515005", "Stop presenting"],
    "present=1&predict=1": ["six or more sixes", "Stop presenting"],
}
