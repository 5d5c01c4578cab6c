"""Counts of trials are the first uniform numbers of NumPy's generator, cut at 0.4 and 0.75."""

LINKS = {
    "drawn=137": ["(53, 55, 29)"],
    "n=200&seed=5": ["(80, 75, 45)"],
    "tab=Draw trials&n=300": ["(118, 119, 63)"],
    # Multinomial coefficients times powers of θ
    "tab=Why the coefficient?&size=6": ["0.1176"],
    "tab=Why the coefficient?&size=5&rank=4": ["0.0919"],
    # 2 × 3/7 × 1/7; then 2 × 3.1/7.4 × 0.1/7.4; then 2 × 4/11 × 1/11
    "tab=Words&text=a a a b c c c&score=a b&smoothing=0": ["0.1224"],
    "tab=Words&text=a a a b c c c&score=a d&smoothing=0.1": ["0.01132"],
    "tab=Words&text=a a a b c c c&score=a d&smoothing=1": ["0.06612"],
    "predict=1": ["10,000 times"],
    "predict=2": ["four tosses"],
    # The lesson. The generator's first number is 0.78, and 12 × 0.4² × 0.35 × 0.25 = 0.168.
    "present=1&n=1&theta=0.1,0.3,0.6&labels=Setosa,Versicolor,Virginica": [
        "(0, 0, 1)",
        "Virginica (θ = 0.6)",
        "Stop presenting",
    ],
    "present=1&tab=Why+the+coefficient%3F": ["0.168", "12 orderings", "Stop presenting"],
}
