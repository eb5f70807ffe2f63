"""The kinds of fact that a text can put in force."""

from enum import StrEnum, auto


class Kind(StrEnum):
    # Assumptions. The two moments are spelled as their operators are.
    MEAN = "E"
    VARIANCE = "Var"
    NORMAL = auto()
    NORMAL_LAW = auto()  # of one random variable, and not of the rows
    INDEPENDENT = auto()
    INDEPENDENT_VARIABLES = auto()  # X and Y, and not the rows
    IDENTICAL = auto()
    UNCORRELATED = auto()
    CENTRED_X = auto()
    UNIT_VARIANCE = auto()
    ZERO_SLOPE = auto()
    OTHER_NULL = auto()  # the latest null hypothesis is not that the slope is 0
    RELATION = auto()
    ARBITRARY = auto()  # a symbol may take any value

    # Which model the text is following.
    SAMPLE = auto()
    WEIGHTED = auto()
    ORIGIN = auto()
    TAKEN_UP = auto()  # the text turns to one of those two fits
    OTHER_FIT = auto()  # it turns to a fit outside the method, or only moves the "intercept"
    TRANSFORMED = auto()  # there is a centred or rescaled copy of a column
    MODEL_STATED = auto()
    BESIDE_MODEL = auto()  # this is the model equation's paragraph
    INTERCEPT_SEEN = auto()

    # How the errors depart from the usual model, where the text gives no law for them.
    BIASED = auto()
    CORRELATED = auto()
    UNEQUAL = auto()

    # What the text is doing.
    SOLVING = auto()
    COMPARING = auto()
    LIKELIHOOD = auto()
    RESIDUALS = auto()
    VALUES = auto()  # working an example

    # Reasons to distrust a counterexample. Each holds the words that say so.
    DOUBT = auto()
    OTHER_MODEL = auto()
    WIDER_MODEL = auto()
    SPECIAL_DATA = auto()
    CENTRING = auto()
    QUALIFIED = auto()  # something more may have been said of the random variables
    RESTRICTED = auto()  # they are said to be of a special kind
    SOME_ROWS = auto()
    UNREAD = auto()
    UNREAD_MOMENTS = auto()
    CONTRARY_MOMENTS = auto()  # the errors have a mean or a covariance, so proofs fail too
