"""Made-up data of any size."""

import numpy as np
import pandas as pd


def survey(rows: int, predictors: int, categories: int) -> pd.DataFrame:
    """Correlated predictors, and a response that follows the model."""
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, predictors)) + 0.5 * random.normal(size=(rows, 1))
    utility = x @ random.normal(0, 0.4, (predictors, categories))
    choice = (utility + random.gumbel(size=utility.shape)).argmax(axis=1)
    return pd.DataFrame(x.round(4)).add_prefix("x").assign(y=[f"c{j}" for j in choice])


def graded_survey(rows: int, predictors: int, categories: int) -> pd.DataFrame:
    """The same predictors, and a response from 0 upwards that follows proportional odds."""
    data, random = survey(rows, predictors, categories).drop(columns="y"), np.random.default_rng(0)
    hidden = data.to_numpy() @ random.normal(0, 0.4, predictors) + random.logistic(size=rows)
    return data.assign(y=pd.qcut(hidden, categories, labels=False))
