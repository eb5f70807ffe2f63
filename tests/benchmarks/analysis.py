"""Analysis and `olsfit` beside their peers: `python -m tests.benchmarks.analysis [SECTION...]`.

The sections are calls, files, memory and findings. It needs the `bench` extra, and `memory` writes
a file of 2 GB. Each time is the least of several. A ratio above 1 means that we are faster.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections import Counter
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np
import polars as pl
import statsmodels.api as sm
from matplotlib.figure import Figure

from numeric import fit, fit_many

OLSFIT = [str(Path(sys.executable).with_name("olsfit"))]
OPTIONS = (
    "--by g",
    "--weights w",
    "--predict 1 --format json",
    "--plot fit.png",
    "--explain",
    "--format html",
)
PEER = """
import sys, pandas, statsmodels.api as sm
read = {"csv": pandas.read_csv, "parquet": pandas.read_parquet, "xlsx": pandas.read_excel}
table = read[sys.argv[1].rpartition(".")[2]](sys.argv[1])
line = sm.OLS(table["y"], sm.add_constant(table["x"])).fit()
print(line.params, line.bse)
"""
# A child inherits its parent's peak memory, so a small process stands between.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def clean(rows):
    random = np.random.default_rng(0)
    x = random.uniform(0, 100, rows)
    return x, 2 + 3 * x + random.normal(size=rows)


def compare(title, ours, theirs):
    print(f"{title:<44}{ours:>12.3g} s{theirs:>12.3g} s{theirs / ours:>8.1f}x", flush=True)


def least(call):
    """Of three calls, or of many if they are quick."""
    times = timeit.repeat(call, number=1, repeat=3)
    return min(times + timeit.repeat(call, number=1, repeat=int(0.1 / min(times))))


def peer_plot(x, y, path):
    """The same picture, from statsmodels and Matplotlib."""
    grid = np.linspace(x.min(), x.max(), 100)
    line = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(grid))
    figure = Figure((6, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="x", ylabel="y")
    axes.scatter(x, y)
    axes.plot(grid, line.predicted_mean, label="least squares")
    axes.fill_between(grid, *line.conf_int().T, alpha=0.2, label="95% confidence")
    axes.plot(grid, line.conf_int(obs=True), "--", label=["95% prediction", None])
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=130)


def compare_calls(rows, picture):
    x, y = clean(rows)
    design = sm.add_constant(x)

    def peer():
        return sm.OLS(y, design).fit()

    pairs = {
        "summary, ours with findings": (lambda: str(fit(x, y)), lambda: str(peer().summary())),
        "p and intervals": (
            lambda: fit(x, y).confidence_intervals(),
            lambda: peer().conf_int(),
        ),
        "predictions with intervals": (
            lambda: fit(x, y).predict(x),
            lambda: peer().get_prediction(design).conf_int(obs=True),
        ),
        "ANOVA and AIC": (
            lambda: attrgetter("anova", "aic")(fit(x, y)),
            lambda: attrgetter("ess", "ssr", "f_pvalue", "aic")(peer()),
        ),
        "summary as HTML": (lambda: fit(x, y).summary().html(), lambda: peer().summary().as_html()),
        "to_dict": (lambda: fit(x, y).to_dict(), lambda: peer().summary()),
        "fitted values": (lambda: fit(x, y).fitted, lambda: peer().fittedvalues),
        "leverage": (lambda: fit(x, y).leverage, lambda: peer().get_influence().hat_matrix_diag),
        # statsmodels would refit for each row to get ours, so it gives the internal ones.
        "studentized": (
            lambda: fit(x, y).studentized,
            lambda: peer().get_influence().resid_studentized_internal,
        ),
        "residuals": (lambda: fit(x, y).residuals, lambda: peer().resid),
        "Cook's distance": (
            lambda: fit(x, y).cooks_distance,
            lambda: peer().get_influence().cooks_distance,
        ),
        "plot": (
            lambda: fit(x, y).plot(picture, kind="fit"),
            lambda: peer_plot(x, y, picture),
        ),
    }
    for title, (ours, theirs) in pairs.items():
        compare(f"{title}, {rows:,} rows", least(ours), least(theirs))


def calls(folder):
    """Fit and then ask, against statsmodels or Matplotlib."""
    for rows in 100, 10**6:
        compare_calls(rows, folder / "fit.png")
        x, y = clean(rows)
        groups = fit_many(x, y, by=np.arange(rows) % 4)
        panels = least(partial(groups.plot, folder / "fit.png"))
        print(
            f"no peer: a worked solution {least(fit(x, y).explain):.3f} s, 4 panels {panels:.3f} s"
        )


def run(*command, cwd=None):
    """The least time of a whole process, with compiled modules cached as they are for users."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return least(
        lambda: subprocess.run(
            command, stdout=subprocess.DEVNULL, env=environment, cwd=cwd, check=True
        )
    )


def write(path, rows):
    table = pl.DataFrame(dict(zip("xy", clean(rows), strict=True)))
    if path.suffix == ".xlsx":
        table.to_pandas().to_excel(path, index=False)
    else:
        getattr(table, f"write_{path.suffix[1:]}")(path)


def files(folder):
    """olsfit against pandas with statsmodels, as whole processes."""
    for suffix, rows in ("csv", 50), ("csv", 10**7), ("parquet", 10**7), ("xlsx", 50_000):
        write(path := folder / f"table.{suffix}", rows)
        theirs = run(sys.executable, "-c", PEER, path)
        compare(f"{suffix}, {rows:,} rows, fit alone", run(*OLSFIT, path, "--no-findings"), theirs)
        compare(f"{suffix}, {rows:,} rows, with findings", run(*OLSFIT, path), theirs)
    for rows in 50, 10**6:
        write(path := folder / "table.csv", rows)
        table = pl.read_csv(path).with_columns(g=pl.int_range(rows) % 4, w=1 + pl.col("x"))
        table.write_csv(path)
        for options in OPTIONS:
            seconds = run(*OLSFIT, path, "--x", "x", "--y", "y", *options.split(), cwd=folder)
            print(f"csv, {rows:,} rows, {options}: {seconds:.2f} s", flush=True)
    print(f"olsfit --help: {run(*OLSFIT, '--help'):.3f} s")


def memory(folder):
    """The peak memory of olsfit with findings, on a CSV file and on one ten times its size."""
    path = folder / "growing.csv"
    million = pl.DataFrame(clean(10**6)).write_csv(include_header=False, float_precision=6)
    path.write_text("x,y\n")
    for added, rows in (10, 10**7), (90, 10**8):
        with path.open("a") as file:
            file.writelines([million] * added)
        start = time.perf_counter()
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *OLSFIT, path]))
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{rows:,} rows: {megabytes:.0f} MB, {time.perf_counter() - start:.1f} s", flush=True)


def findings(folder):
    """How often clean data get a finding, and how often an outlier of 6 sigma is found."""
    random = np.random.default_rng(0)
    for name, draw in ("uniform", random.uniform), ("normal", random.normal):
        for rows, trials in (10, 4000), (50, 4000), (1000, 2000), (10**5, 1000), (10**6, 300):
            counts = Counter()
            for _ in range(trials):
                x = draw(size=rows)
                found = fit(x, x + random.normal(size=rows)).findings
                counts.update(["any"] * bool(found) + [finding.kind for finding in found])
            rates = ", ".join(f"{kind} {n / trials:.1%}" for kind, n in counts.most_common())
            print(f"{name} x, {trials:,} clean fits of {rows:,} rows: {rates}", flush=True)
        hits = 0
        for _ in range(2000):
            y = random.normal(size=50)
            y[0] += 6
            found = fit(draw(size=50), y).findings
            hits += any(finding.kind == "outlier" and 1 in finding.rows for finding in found)
        print(f"{name} x, 2,000 outliers among 50 rows: {hits / 2000:.1%} found")


def main():
    sections = {section.__name__: section for section in (calls, files, memory, findings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    chosen = parser.parse_args().sections or sections
    if unknown := set(chosen) - set(sections):
        parser.error(f"there is no section {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        for name in chosen:
            print(f"\n{sections[name].__doc__}")
            sections[name](Path(folder))


if __name__ == "__main__":
    main()
