"""Independent Poisson counts: their sum is Poisson, and given that sum they are multinomial."""
