import io
import os
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

import pandas as pd
import pytest

from multinom_core import OrdinalFit, fit_logit
from multinom_core.examples import EXAMPLES
from multinom_ui.regression import scripts
from multinom_ui.regression.files import csv_of
from tests.core.logit_cases import example_fit, survey

MEASURES = "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"
LABELS = ['=1+1 "a" \\', "métro\n') 🚇", "NA"]


def awkward(ordinal=False):
    data = survey(7, 300, 3).assign(kind=LABELS * 100, other=["x", "y"] * 150)
    names = ["Year `(km)` ~ {home}", "if", "How do you *travel*?", '距離"); stop("x', "IF"]
    data = data.assign(a=2020 + data["a"], y=data["y"].map(dict(enumerate(LABELS))))
    year, number, response, kind, other = data.columns = names
    fit = fit_logit(
        data,
        response,
        [year, number, kind, other],
        reference="NA",
        baselines={kind: "NA"},
        interactions=[(year, other), (kind, number)],
    )
    orders = (("", tuple(LABELS)),)
    return replace(fit.cases.model, orders=orders).fit_ordinal(data) if ordinal else fit


def example(name, method="auto", **choices):
    return replace(EXAMPLES[name].model, method=method, **choices).fit(EXAMPLES[name].frame())


def named(*names):
    data = survey(2, 200, 3).assign(c=["u", "v"] * 100)
    data.columns = [*names[:2], "y", names[2]]
    return fit_logit(data, "y", names, interactions=[names[1:]])


def in_whole_numbers(offset, scale):
    data = survey(3, 200, 3)
    data[["a", "b"]] = (offset + scale * data[["a", "b"]]).round().astype(int)
    return fit_logit(data, "y", ["a", "b"], interactions=[("a", "b")] * (offset == 0))


def steep(seed):
    return fit_logit(survey(seed, 30, 2 + seed % 3, steepness=4), "y", ["a", "b"])


SHAPED = {
    "log": ("Coal miners", {"transforms": (("exposure.time", "log"),)}),
    "quadratic": ("Coal miners", {"transforms": (("exposure.time", "quadratic"),)}),
    "scores": ("Cars", {"transforms": (("age", "score"),), "interactions": (("sex", "age"),)}),
    "crossed transforms": (
        "Voters",
        {
            "transforms": (("age", "quadratic"), ("income", "log"), ("educ", "score")),
            "interactions": (("age", "income"),),
            "merges": (("PID", ("0", "1")), ("PID", ("5", "6"))),
        },
    ),
    "recoded": (
        "Housing",
        {
            "only": (("Type", ("Tower", "Atrium", "Terrace")),),
            "merges": (("Infl", ("Low", "Medium")),),
            "orders": (("Sat", ("High", "Medium", "Low")),),
        },
    ),
    "two categories": ("Cars", {"response": ("important", "very important")}),
    "no predictor": ("Cars", {"predictors": ()}),
    "one cut alone": ("Cars", {"response": ("important", "very important"), "predictors": ()}),
    "steep": ("Irises", {"orders": (("", ("setosa", "versicolor", "virginica")),)}),
}
MODELS = {
    **{
        f"{label}, {ordinal=}": partial(example, name, ordinal=ordinal, **choices)
        for label, (name, choices) in SHAPED.items()
        for ordinal in (False, True)
    },
    "awkward, ordinal": partial(awkward, ordinal=True),
    "awkward": awkward,
    **{name: partial(example_fit, name) for name in EXAMPLES},
    **{
        f"penguins on {', '.join(names)}": partial(example, "Penguins", predictors=names)
        for size in (0, 1, 2, 3, 4)
        for names in combinations(MEASURES, size)
    },
    **{f"steep {seed}": partial(steep, seed) for seed in range(12)},
    "cars, no predictor": partial(example, "Cars", predictors=()),
    "cars on age": partial(example, "Cars", predictors=("age",)),
    "cars, saturated": partial(example, "Cars", interactions=(("sex", "age"),)),
    "cars, two categories": partial(example, "Cars", response=("important", "very important")),
    "alligators on lake": partial(example, "Alligators", predictors=("lake",), reference="Bird"),
    "housing, crossed": partial(example, "Housing", interactions=(("Type", "Infl"),)),
    "firth, no predictor": partial(example, "Penguins", "firth", predictors=()),
    "firth, levels": partial(example, "Penguins", predictors=("island", "sex")),
    "one coefficient": lambda: fit_logit(survey(1, 50, 2), "y"),
    "trials": lambda: fit_logit(
        pd.DataFrame({"dose": [1, 1, 2], "n": 9, "dead": [2, 4, 7]}), "dead", "dose", trials="n"
    ),
    "a column named Intercept": partial(named, "Intercept", "x", "c"),
    "a column named as a term": partial(named, "c[v]", "x", "c"),
    "columns named as the scripts' own": partial(named, "data", "y1", "n"),
    "timestamps": partial(in_whole_numbers, 1.7e9, 1e3),
    "a product of large integers": partial(in_whole_numbers, 0, 1e10),
}


@cache
def fitted(name):
    return MODELS[name]()


def has_deviance(fit):
    return fit.method == "ml" and not isinstance(fit, OrdinalFit)


def check(name, result, log_likelihood, deviance=None, df=None):
    fit = fitted(name)
    table = fit.coefficients
    if isinstance(fit, OrdinalFit):
        cuts = pd.DataFrame({"estimate": fit.cut_points, "se": fit.cut_point_se})
        table = pd.concat([cuts.reset_index(names="term"), table])
    for column in table.filter(["category", "term"]):
        assert result[column].tolist() == table[column].tolist()
    se = table["se"].to_numpy()
    gaps = result["estimate"].to_numpy() - table["estimate"].to_numpy()
    assert gaps / se == pytest.approx(0, abs=1e-4)
    assert result["se"].to_numpy() / se == pytest.approx(1, abs=5e-4)
    assert log_likelihood == pytest.approx(fit.log_likelihood, abs=1e-3)
    if has_deviance(fit):
        assert (deviance, df) == pytest.approx((fit.deviance, fit.df_residual), abs=1e-6)


def nudged(script):
    """Firth's search starts at the app's answer. From beside it, it must come back."""
    return re.sub(r"^(start (=|<-) )", r"\g<1>0.99 * ", script, flags=re.MULTILINE)


@pytest.mark.parametrize("name", MODELS)
def test_the_python_script_reproduces_the_fit(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / scripts.DATA_FILE).write_text(scripts.data_file(fitted(name)))
    exec(nudged(scripts.python_script(fitted(name))), found := {})
    log_likelihood = found["model"].loglike(found["best"])
    check(
        name, found["result"].reset_index(), log_likelihood, found.get("deviance"), found.get("df")
    )


@pytest.fixture(scope="module")
def r_results(tmp_path_factory):
    """The folder in which each model's script has run, all in one R process."""
    if not shutil.which("Rscript"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R is not installed.")
    root = tmp_path_factory.mktemp("r")
    folders = {name: root / str(place) for place, name in enumerate(MODELS)}
    for name, folder in folders.items():
        folder.mkdir()
        (folder / scripts.DATA_FILE).write_text(scripts.data_file(fitted(name)))
        extra = ", deviance, df" if has_deviance(fitted(name)) else ""
        keep = f'write.csv(cbind(result, ll = log_likelihood(best){extra}), "result.csv")'
        (folder / "fit.R").write_text(nudged(scripts.r_script(fitted(name))) + keep)
    every = 'for (f in Sys.glob("*/fit.R")) try(source(f, new.env(), chdir = TRUE))'
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run(["Rscript", "-e", every], check=True, cwd=root, env=environment)
    return folders


def test_the_r_scripts_reproduce_the_fits(r_results, subtests):
    for name, folder in r_results.items():
        with subtests.test(name):
            result = pd.read_csv(folder / "result.csv", dtype={"category": str}, na_filter=False)
            check(name, result, *result.filter(["ll", "deviance", "df"]).iloc[0])
    steepest = r_results["penguins on bill_length_mm, flipper_length_mm, body_mass_g"]
    assert pd.read_csv(steepest / "result.csv")["ll"][0] == pytest.approx(-13.407, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "deviance"), [("cars on age", 10.44389), ("log, ordinal=False", 5.34738)]
)
def test_the_vgam_call_in_the_r_script_gives_the_textbooks_deviance(r_results, name, deviance):
    folder = r_results[name]
    (call,) = re.findall(r"# (VGAM::vglm.*)", (folder / "fit.R").read_text())
    code = f'library(VGAM); source("fit.R"); cat("", VGAM::deviance({call}))'
    printed = subprocess.check_output(["Rscript", "-e", code], cwd=folder, text=True)
    assert float(printed.split()[-1]) == pytest.approx(deviance, abs=1e-4)


def test_a_long_table_downloads_whole_with_its_text_inert():
    table = pd.DataFrame({"=name": ["=1+1", None] * 12_000, "x": [-0.1, float("nan")] * 12_000})
    back = pd.read_csv(io.StringIO(csv_of(table)), keep_default_na=False)
    assert list(back) == ["'=name", "x"]
    assert back.to_numpy().tolist() == [["'=1+1", "-0.1"], ["", ""]] * 12_000
