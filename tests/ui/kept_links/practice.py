"""A phrase of the question, and its answer worked out from the question's words."""

LINKS = {
    "": ["station kiosk", "0.0144"],  # 0.6² × 0.2²
    "seed=2027": ["8 : 1 : 3", "0.0833"],  # 1/12
    "topic=shape&size=4&seed=12": ["2 of the next 6", "0.01536", "0 of 4"],  # 15 × 0.8² × 0.2⁴
    # 12 × 10 × (1/12)³ × (11/12)²
    "topic=shape&size=4&seed=12&exercise=3": ["12 faces", "0.05835", "0 of 4"],
    # The softmax of (0, 0.3, −1.2)
    "topic=all&size=21&exercise=21": ["help desk", "0.1136"],
    "topic=trials&exercise=2": ["4 : 2 : 9", "9/15"],
    "topic=pmf": ["4 roses, 1 tulip and 3 ferns", "280"],  # 8!/(4! 1! 3!)
    "topic=simulation": ["p = 0.0576", "6285"],  # 1.96²(1 − p)/(0.1² p)
    "topic=poisson": ["rates 2, 0.5 and 1.5", "0.1172"],  # 20 × 0.5³ × 0.125 × 0.375
    # 2(8 log(8/3) + 19 log(19/24))
    "topic=groups": ["8 yachts, 19 trawlers", "6.816"],
    "topic=regression": ["At x = 3", "0.0678"],  # the softmax of (0, −1, 1.4)
    # The lesson
    "seed=2024": ["a barge, a barge, a barge and a yacht", "0.0108"],  # 0.3³ × 0.4
}
