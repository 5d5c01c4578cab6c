"""Probabilities are from SciPy's `multinomial` and `binom`."""

LINKS = {
    "": ["0.02483712"],
    "n=12&theta=0.4,0.35,0.25&labels=A,B,Draw&event=(7,2,3)&seed=999": ["0.02483712"],
    "event=(9,1,2)": ["0.0037847", "660"],  # and its coefficient
    "n=20": ["0.041082"],  # the mode
    "n=16&theta=9:3:3:1": ["0.024521", "y4"],
    "theta=1%2F3%2C2%2F3&labels=%22a%2Cb%22%2Cc+d": ["0.23845", "a,b", "c d"],
    "theta=0.5 0.3 0.2&event=(7,2,3)": ["0.04455"],
    "theta=0,5; 0,3; 0,2&event=(7,2,3)": ["0.04455"],
    "theta=50%25 30%25 20%25&event=(7,2,3)": ["0.04455"],
    "theta=70 20 9 1&event=(7,2,2,1)": ["0.0063398"],
    # The chance that those two counts are 1 and 2, with the rest merged
    "theta=1:2:3:5&first=3&second=4": ["0.00031044"],
    "relief=1": ["mesh3d"],
    "normal=1": ["ellipses"],
    "pin=10;0.2,0.3,0.5": ["0.24609"],  # the peak of the pinned marginal of Draw
    "tab=Joint pmf": ["0.00088824"],
    "tab=Marginals&theta=1:1:1:1:1:1:1:1:1:1:1:1:1:1:1:1:1:4:2&group=10 to 18": ["0.29544"],
    "tab=Most likely": ["0.496"],  # the ten likeliest together
    "tab=Fix a count": ["0.096229"],
    "tab=Fix a count&fix=1": ["0.24615"],
    "tab=Merge&theta=1:2:3:5&merge=1,3": ["0.07066"],
    "tab=Merge&theta=1:2:3:5&merge=2,3": ["0.086254", "(1, 6, 5)"],
    "tab=Mean and covariance": ["-0.5991", "-1.68"],  # −√(θ₁θ₂/((1 − θ₁)(1 − θ₂))) and −nθ₁θ₂
    "tab=Exponential family?": ["-0.1335"],  # log(0.35/0.4)
    "predict=1": ["12 dice"],
    "predict=2": ["1,000 independent games"],
    # The lesson
    "present=1": ["0.02483712", "Stop presenting"],
    "present=1&predict=1": ["12 dice", "Stop presenting"],
    "present=1&tab=Fix+a+count": ["0.096229", "Stop presenting"],
}
