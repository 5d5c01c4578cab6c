"""The mathematics of Multinomial Lab. `__init__.pyi` lists the whole public interface."""

import lazy_loader

# pandas and SciPy take longer to import than the first chart takes to draw, so each name is
# imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
