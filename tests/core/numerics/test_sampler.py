import numpy as np

from multinom_core.numerics.sampler import sample_chunks


def test_chunks_are_numpys_draws_with_impossible_categories_put_back():
    told = []
    chunks = list(sample_chunks(90, np.array([0.4, 0, 0.6, 0]), 70_000, 5, told.append))
    drawn = np.concatenate(chunks)
    assert (drawn[:, ::2] == np.random.default_rng(5).multinomial(90, [0.4, 0.6], 70_000)).all()
    assert not drawn[:, 1::2].any()
    assert len(told) == len(chunks) > 1
    assert (told, told[-1]) == (sorted(told), 1)
