"""Values at and past the limits of each page's parameters."""

import os

LINKS_A_PAGE = int(os.environ.get("RANDOM_LINKS", "12"))
JUNK = ["", "0", "-1", "1e400", "nan", "²", "9" * 500, "<b>*$", "1,2", "99999999"]
LABELS = ["A,B,Draw", "a,a,b", ",,", "甲,乙,عربي", "x" * 900 + ",y,z", "n,max,1", '"a,b",$c$,*d*']
MODEL = {
    "n": ["0", "1", "2", "12", "41", "1000", "100000", "1e15", "1e16"],
    "theta": ["1", "0,1", "1,0,0", "1:1:1", "0.5,0.5,1e-300", "1:2:3:4", "70 equal", "10001 equal"],
    "labels": LABELS,
    "event": [
        "y1 > y2",
        "max >= 3 | min = 0",
        "distinct = 2",
        "y1 = max",
        "y1 < 0",
        "(0,0,0)",
        "sum/n",
        "max | y1 > 0",
    ],
    "seed": ["1", str(2**64 - 1), str(2**64)],
    "predict": ["1", "2", "3"],
    "guess": ["1", "2", "9"],
    "present": ["1"],
}
PLACES = ["1", "2", "3", "70"]
SETTINGS = {
    "Learn": {"chapter": ["2", "7"]},
    "Trials": {
        "drawn": ["1", "1000000"],
        "size": ["2", "6"],
        "rank": PLACES,
        "text": LABELS,
        "score": LABELS,
        "smoothing": ["1"],
    },
    "Distribution": {
        "outcome": ["(4,4,4)", "0,0,0"],
        "first": PLACES,
        "second": PLACES,
        "fix": PLACES,
        "merge": ["1,2,3", "2,2"],
        "pin": ["0;1", "12;1:1:1", "1e15;1:2:3:4"],
        "relief": ["1"],
        "normal": ["1"],
        "group": ["10 to 18"],
    },
    "What_if": {
        "target": ["0.5", "1e-300", "0.9999999999"],
        "vary": PLACES,
        "urn": ["4,48", "1", "1e9,1e9,1", "0,0,3", "1,999999998", "2x70"],
        "replace": ["1"],
    },
    "Simulation": {"draws": ["100", "1000"], "runs": ["5", "20"], "within": ["1"]},
    "Poisson": {
        "rates": ["1", "0,0,1", "1e-9,1e-9", "5e5,5e5", "1 " * 50],
        "statistics": ["1"],
        "pair": ["1,3", "2,9"],
        "y": ["4,4,4", "0,0,0"],
    },
    "Test_counts": {
        "counts": [
            "5",
            "0,0",
            "0,9,0",
            "1e14,1e14,1",
            "a:1,a:2",
            "甲 3 乙 4",
            "x y x z",
            "3," * 300,
            "1,0,0",
        ],
        "ratios": ["1:0:0", "0:1", "1e-300:1:1", "a:1"],
        "against": ["typed", "current", "benford", "hardy-weinberg"],
        "stat": ["likelihood_ratio", "probability"],
        "read": ["scale"],
        "fitted": ["1", "9"],
        "truth": ["1:0:0", "1:1", "1:1:1"],
        "first": PLACES,
        "second": PLACES,
    },
    "Regression": {
        "data": ["Alligators", "Irises", "Coal miners", "Penguins", "Your data"],
        "response": ["age", "none", "sex", "species"],
        "predictors": ["none", "age", "age,age", "sex"],
        "interactions": ["age:sex", "age:age"],
        "table": ["dose,dead,n\n1,2,9\n2,5,9\n3,8,9", "a\n1", "x,y\n1e300,a\n-1e300,b"],
        "trials": ["n", "frequency"],
        "labelled": ["dose", "age"],
        "transforms": ["age:score", "exposure.time:log", "bill_length_mm:quadratic"],
        "only": ["sex:men", "age:18-23", "species:Gentoo"],
        "merge": [":important:very important", "sex:men:women", "age:18-23"],
        "order": [":very important", "age:over 40:18-23"],
        "ordinal": ["1"],
        "kept": ["predictors=none", "ordinal=1", "merge=age:18-23:24-40"],
        "by": ["sex", "size"],
        "method": ["ml", "firth"],
        "layout": ["cases", "cells", "groups"],
        "at": ["age:1e300", "sex:men"],
        "beta": ["4,4,-4,-4", "0,0,0,0"],
        "x": ["4"],
    },
    "Practice": {"topic": ["pmf", "groups"], "size": ["1", "21"], "exercise": ["1", "21"]},
}

# Parameters that are good only beside others.
TOGETHER = {
    "What_if": [{"urn": "4,48", "n": "5", "replace": "1"}],
    "Regression": [
        {"table": "dose,dead,a,b\n1,2,9,8\n2,5,9,8\n3,8,9,8", "response": "dead", "trials": "b"},
    ],
}


def random_query(path, chance):
    """Some of a page's parameters, of which about one in ten is nonsense."""
    return {
        name: chance.choice(JUNK if chance.random() < 0.1 else values)
        for name, values in (MODEL | SETTINGS.get(path, {})).items()
        if chance.random() < {"n": 0.6, "theta": 0.6, "counts": 0.6, "predict": 0.1}.get(name, 0.3)
    }
