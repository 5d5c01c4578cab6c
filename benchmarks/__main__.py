"""python -m benchmarks [core] [pages]"""

import sys

from benchmarks import core, pages

for name in sys.argv[1:] or ["core", "pages"]:
    {"core": core, "pages": pages}[name].main()
