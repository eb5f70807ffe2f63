"""Generated from derivations/theory by `python -m numeric.generate`. Do not edit.

A parameter is a running sum, an input or the formula of that name. Without weights, each weight
is 1 and `weight` is n.
"""

# fmt: off
# ruff: noqa: E501
from math import pi
from typing import Any

from numeric.rational import log, sqrt


class EitherModel:
    @staticmethod
    def sxy(sxx: Any, sxz: Any, tilt: Any) -> Any:
        return sxx*tilt + sxz

    @staticmethod
    def syy(sxy: Any, sxz: Any, szz: Any, tilt: Any) -> Any:
        return szz + tilt*(sxy + sxz)

    @staticmethod
    def slope(sxx: Any, sxy: Any) -> Any:
        return sxy/sxx

    @staticmethod
    def sst(syy: Any) -> Any:
        return syy

    @staticmethod
    def ssr(slope: Any, sxy: Any) -> Any:
        return slope*sxy

    @staticmethod
    def sse(sxx: Any, sxz: Any, szz: Any) -> Any:
        return szz - sxz**2/sxx

    @staticmethod
    def sigma(variance: Any) -> Any:
        return sqrt(variance)

    @staticmethod
    def rmse(sse: Any, weight: Any) -> Any:
        return sqrt(sse/weight)

    @staticmethod
    def slope_se(sxx: Any, variance: Any) -> Any:
        return sqrt(variance/sxx)

    @staticmethod
    def r(sxx: Any, sxy: Any, syy: Any) -> Any:
        return sxy/sqrt(sxx*syy)

    @staticmethod
    def r_squared(ssr: Any, sst: Any) -> Any:
        return ssr/sst

    @staticmethod
    def slope_t(slope: Any, slope_se: Any) -> Any:
        return slope/slope_se

    @staticmethod
    def f(ssr: Any, variance: Any) -> Any:
        return ssr/variance

    @staticmethod
    def slope_low(quantile: Any, slope: Any, slope_se: Any) -> Any:
        return -quantile*slope_se + slope

    @staticmethod
    def slope_high(quantile: Any, slope: Any, slope_se: Any) -> Any:
        return quantile*slope_se + slope

    @staticmethod
    def log_likelihood(log_weights: Any, n: Any, sse: Any) -> Any:
        return (1/2)*log_weights - 1/2*n*(log(sse/n) + 1 + log(2*pi))

    @staticmethod
    def sse_drop(leverage: Any, residual: Any, row_weight: Any) -> Any:
        return residual**2*row_weight/(1 - leverage)


class WithIntercept(EitherModel):
    @staticmethod
    def residual_df(n: Any) -> Any:
        return n - 2

    @staticmethod
    def total_df(n: Any) -> Any:
        return n - 1

    @staticmethod
    def x_mean(sum_x: Any, weight: Any, x_shift: Any) -> Any:
        return sum_x/weight + x_shift

    @staticmethod
    def y_mean(sum_x: Any, sum_y: Any, tilt: Any, weight: Any, y_shift: Any) -> Any:
        return y_shift + (sum_x*tilt + sum_y)/weight

    @staticmethod
    def sxx(sum_x: Any, sum_xx: Any, weight: Any) -> Any:
        return -sum_x**2/weight + sum_xx

    @staticmethod
    def sxz(sum_x: Any, sum_xy: Any, sum_y: Any, weight: Any) -> Any:
        return -sum_x*sum_y/weight + sum_xy

    @staticmethod
    def szz(sum_y: Any, sum_yy: Any, weight: Any) -> Any:
        return -sum_y**2/weight + sum_yy

    @staticmethod
    def intercept(slope: Any, x_mean: Any, y_mean: Any) -> Any:
        return -slope*x_mean + y_mean

    @staticmethod
    def variance(n: Any, sse: Any) -> Any:
        return sse/(n - 2)

    @staticmethod
    def intercept_se(sxx: Any, variance: Any, weight: Any, x_mean: Any) -> Any:
        return sqrt(variance*(1/weight + x_mean**2/sxx))

    @staticmethod
    def adj_r_squared(n: Any, sst: Any, variance: Any) -> Any:
        return 1 - variance*(n - 1)/sst

    @staticmethod
    def intercept_t(intercept: Any, intercept_se: Any) -> Any:
        return intercept/intercept_se

    @staticmethod
    def intercept_low(intercept: Any, intercept_se: Any, quantile: Any) -> Any:
        return intercept - intercept_se*quantile

    @staticmethod
    def intercept_high(intercept: Any, intercept_se: Any, quantile: Any) -> Any:
        return intercept + intercept_se*quantile

    @staticmethod
    def prediction(point: Any, slope: Any, x_mean: Any, y_mean: Any) -> Any:
        return slope*(point - x_mean) + y_mean

    @staticmethod
    def mean_margin(point: Any, quantile: Any, sigma: Any, sxx: Any, weight: Any, x_mean: Any) -> Any:
        return quantile*sigma*sqrt(1/weight + (point - x_mean)**2/sxx)

    @staticmethod
    def new_margin(point: Any, quantile: Any, sigma: Any, sxx: Any, weight: Any, x_mean: Any) -> Any:
        return quantile*sigma*sqrt(1 + 1/weight + (point - x_mean)**2/sxx)

    @staticmethod
    def aic(log_likelihood: Any) -> Any:
        return 6 - 2*log_likelihood

    @staticmethod
    def bic(log_likelihood: Any, n: Any) -> Any:
        return -2*log_likelihood + 3*log(n)

    @staticmethod
    def residual(row_x: Any, row_y: Any, slope: Any, x_mean: Any, y_mean: Any) -> Any:
        return row_y - slope*(row_x - x_mean) - y_mean

    @staticmethod
    def leverage(row_weight: Any, row_x: Any, sxx: Any, weight: Any, x_mean: Any) -> Any:
        return row_weight*(1/weight + (row_x - x_mean)**2/sxx)

    @staticmethod
    def studentized(leverage: Any, n: Any, residual: Any, row_weight: Any, sse: Any, sse_drop: Any) -> Any:
        return residual*sqrt(row_weight)/sqrt((1 - leverage)*(sse - sse_drop)/(n - 3))

    @staticmethod
    def cooks_distance(leverage: Any, sse_drop: Any, variance: Any) -> Any:
        return (1/2)*leverage*sse_drop/(variance*(1 - leverage))


class ThroughOrigin(EitherModel):
    @staticmethod
    def residual_df(n: Any) -> Any:
        return n - 1

    @staticmethod
    def total_df(n: Any) -> Any:
        return n

    @staticmethod
    def x_mean(sum_x: Any, weight: Any) -> Any:
        return sum_x/weight

    @staticmethod
    def y_mean(sum_x: Any, sum_y: Any, tilt: Any, weight: Any) -> Any:
        return (sum_x*tilt + sum_y)/weight

    @staticmethod
    def sxx(sum_xx: Any) -> Any:
        return sum_xx

    @staticmethod
    def sxz(sum_xy: Any) -> Any:
        return sum_xy

    @staticmethod
    def szz(sum_yy: Any) -> Any:
        return sum_yy

    @staticmethod
    def intercept() -> Any:
        return 0

    @staticmethod
    def variance(n: Any, sse: Any) -> Any:
        return sse/(n - 1)

    @staticmethod
    def intercept_se() -> Any:
        return 0

    @staticmethod
    def adj_r_squared(n: Any, sst: Any, variance: Any) -> Any:
        return -n*variance/sst + 1

    @staticmethod
    def prediction(point: Any, slope: Any) -> Any:
        return point*slope

    @staticmethod
    def mean_margin(point: Any, quantile: Any, sigma: Any, sxx: Any) -> Any:
        return quantile*sigma*sqrt(point**2/sxx)

    @staticmethod
    def new_margin(point: Any, quantile: Any, sigma: Any, sxx: Any) -> Any:
        return quantile*sigma*sqrt(point**2/sxx + 1)

    @staticmethod
    def aic(log_likelihood: Any) -> Any:
        return 4 - 2*log_likelihood

    @staticmethod
    def bic(log_likelihood: Any, n: Any) -> Any:
        return -2*log_likelihood + 2*log(n)

    @staticmethod
    def residual(row_x: Any, row_y: Any, slope: Any) -> Any:
        return -row_x*slope + row_y

    @staticmethod
    def leverage(row_weight: Any, row_x: Any, sxx: Any) -> Any:
        return row_weight*row_x**2/sxx

    @staticmethod
    def studentized(leverage: Any, n: Any, residual: Any, row_weight: Any, sse: Any, sse_drop: Any) -> Any:
        return residual*sqrt(row_weight)/sqrt((1 - leverage)*(sse - sse_drop)/(n - 2))

    @staticmethod
    def cooks_distance(leverage: Any, sse_drop: Any, variance: Any) -> Any:
        return leverage*sse_drop/(variance*(1 - leverage))
