import ast
import sys

import pytest

from tests.helpers import ROOT

SOURCE = (ROOT / "run.py").read_text(encoding="utf-8")


def load(**builtins):
    """The script's names, with some built-in ones replaced."""
    names = {"__name__": "run", "__file__": str(ROOT / "run.py"), **builtins}
    exec(compile(ast.parse(SOURCE, feature_version=(3, 7)), "run.py", "exec"), names)
    return names


def test_an_old_python_gets_as_far_as_the_message_about_its_version(monkeypatch):
    # Before Python 3.9, these types could not be subscripted.
    main = load(**dict.fromkeys(["list", "dict", "tuple", "set"], object))["main"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 8, 20))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
            main([])
