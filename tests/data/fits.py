"""Writes fits.json: python3 tests/data/fits.py > tests/data/fits.json"""

import json

import numpy as np
from scipy import optimize, stats


def tight(function, start, args=(), disp=0):
    """SciPy's usual optimiser, which by default stops at 1e-4."""
    return optimize.fmin(function, start, args, xtol=1e-11, ftol=1e-13, maxiter=5000, disp=disp)


def continuous(x):
    # Each has SciPy's family, what is held fixed, and SciPy's parameters in this library's order.
    families = {
        "normal": (stats.norm, {}, lambda mean, sd: [mean, sd]),
        "uniform": (stats.uniform, {}, lambda low, width: [low, low + width]),
    }
    zero = {"floc": 0}
    if x.min() >= 0:
        families["exponential"] = (stats.expon, zero, lambda _, mean: [mean])
    if x.min() > 0:
        shape_and_scale = lambda shape, _, scale: [shape, scale]
        families["gamma"] = (stats.gamma, zero, shape_and_scale)
        families["weibull"] = (stats.weibull_min, {**zero, "optimizer": tight}, shape_and_scale)
        families["pareto"] = (stats.pareto, zero, shape_and_scale)
        families["lognormal"] = (stats.lognorm, zero, lambda sd, _, median: [np.log(median), sd])
    if x.min() > 0 and x.max() < 1:
        families["beta"] = (stats.beta, {**zero, "fscale": 1}, lambda a, b, *_: [a, b])
    for name, (family, fixed, ours) in families.items():
        found = family.fit(x, **fixed)
        dist, parameters = family(*found), ours(*found)
        aic = 2 * len(parameters) - 2 * dist.logpdf(x).sum()
        yield name, parameters, aic, stats.kstest(x, dist.cdf).statistic


def counts(x):
    loc = min(x.min(), 1) - 1
    for name, family, bounds in [
        ("poisson", stats.poisson, {"mu": (0.01, 100)}),
        ("geometric", stats.geom, {"p": (0.001, 0.999), "loc": (loc, loc)}),
    ]:
        search = lambda *a, **k: optimize.differential_evolution(*a, **k, tol=1e-13, rng=1)
        found = stats.fit(family, x, bounds, optimizer=search)
        grid = np.arange(x.max() + 1)
        gaps = stats.ecdf(x).cdf.evaluate(grid) - family(*found.params).cdf(grid)
        yield name, [found.params[0]], 2 + 2 * found.nllf(), abs(gaps).max()


rng = np.random.default_rng(5)
samples = {
    "gamma": rng.gamma(2.5, 80, 200),
    "gamma of small shape": rng.gamma(0.2, 1e-3, 60),
    "weibull": 3 * rng.weibull(0.7, 100),
    "lognormal in whole seconds": rng.lognormal(5, 0.9, 200).round(),
    "narrow": rng.normal(1000, 5, 60),
    "signed": rng.normal(0, 2, 40),
    "with a zero": np.append(rng.exponential(4, 40), 0),
    "pareto": 2 * (1 + rng.pareto(1.5, 60)),
    "beta": rng.beta(0.6, 3, 100),
    "three values": np.array([1.0, 2.0, 6.0]),
    "counts from 0": rng.poisson(2, 100),
    "counts from 1": rng.geometric(0.3, 100),
}
lines = []
for name, x in samples.items():
    x = np.array([float(f"{value:.6g}") for value in x])
    fits = sorted((counts if name.startswith("counts") else continuous)(x), key=lambda fit: fit[2])
    lines.append(json.dumps([name, x.tolist(), fits]))
print("[\n" + ",\n".join(lines) + "\n]")
