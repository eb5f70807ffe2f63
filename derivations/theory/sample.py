"""Summaries of columns of data: means, centred sums, variances and correlation."""

from derivations.terms import Column, Named, Root, Term, i, n, total


def weighted(term: Term, weights: Column | None) -> Term:
    return weights[i] * term if weights else term


def size(weights: Column | None = None) -> Term:
    """The number of rows, or their total weight."""
    return Named("W", total(weights[i])) if weights else n


def mean(u: Column, weights: Column | None = None) -> Term:
    label = rf"\bar{{{u.label}}}" + ("_w" if weights else "")
    return Named(label, 1 / size(weights) * total(weighted(u[i], weights)))


def centred_sum(u: Column, v: Column, weights: Column | None = None) -> Term:
    """SXX, SXY, SYY and their like."""
    du, dv = u[i] - mean(u, weights), v[i] - mean(v, weights)
    label = f"S_{{{u.label} {v.label}}}"
    if {u.label, v.label} <= {"x", "y"}:
        label = f"S{u.label}{v.label}".upper() + ("_w" if weights else "")
    return Named(label, total(weighted(du**2 if u == v else du * dv, weights)))


def sample_covariance(u: Column, v: Column) -> Term:
    return Named(f"s_{{{u.label} {v.label}}}", centred_sum(u, v) / (n - 1))


def standard_deviation(u: Column) -> Term:
    return Named(f"s_{{{u.label}}}", Root(centred_sum(u, u) / (n - 1)))


def correlation(u: Column, v: Column, weights: Column | None = None) -> Term:
    suu, svv = centred_sum(u, u, weights), centred_sum(v, v, weights)
    return Named(f"r_{{{u.label} {v.label}}}", centred_sum(u, v, weights) / Root(suu * svv))
