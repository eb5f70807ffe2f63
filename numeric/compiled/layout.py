"""The record of floats in which compiled code keeps one fit. A table is records end to end.

Three blocks of eight hold the high part, the low part and the error bound of each sum. The sums
are of deviations from a line, whose point (the shift) and slope (the tilt) fill the blocks' last
places.
"""

SUMS = ("weight", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy", "n")
STATISTICS = (
    "intercept",
    "slope",
    "intercept_se",
    "slope_se",
    "sigma",
    "rmse",
    "r",
    "r_squared",
    "adj_r_squared",
    "sst",
    "ssr",
    "sse",
)

HIGH, LOW, RADIUS = 0, 8, 16
COUNT, X_SHIFT, Y_SHIFT, TILT = HIGH + 6, HIGH + 7, LOW + 7, RADIUS + 7
LINE = {"x_shift": X_SHIFT, "y_shift": Y_SHIFT, "tilt": TILT}
VALUES = 24
SLOPE, R_SQUARED = (VALUES + STATISTICS.index(name) for name in ("slope", "r_squared"))
# 1 if every value is known to be the exact statistic, correctly rounded.
SETTLED = VALUES + len(STATISTICS)
# A whole number of cache lines.
RECORD = 40
