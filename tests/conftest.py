import pandas as pd
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def commuters():
    """Made-up cells. Against bus, the log-odds of car rise by ln 4 and those of walk by ln 6."""
    return pd.DataFrame(
        {
            "distance": [0.5] * 3 + [1.5] * 3,
            "mode": ["bus", "car", "walk"] * 2,
            "count": [10, 5, 5, 4, 8, 12],
        }
    )
