"""One independent and identically distributed sample.

Before the line, the simplest case: responses that share one distribution.
"""

from derivations.terms import Expectation as E
from derivations.terms import Law, Model, Variable, equal, i, n
from derivations.terms import Variance as Var
from derivations.theory.model import sigma, y
from derivations.theory.sample import centred_sum, mean, standard_deviation
from derivations.theory.theorem import theorem

mu = Variable(r"\mu")
iid = Model((Law(y[i], mu, sigma**2, identical=True),), assumptions=(sigma > 0,), least_n=2)

sample_mean_unbiased = theorem(
    "The sample mean is unbiased", equal(E(mean(y)), mu), fit=None, model=iid
)
sample_mean_variance = theorem(
    "Variance of the sample mean", equal(Var(mean(y)), sigma**2 / n), fit=None, model=iid
)
expected_syy = theorem(
    "The expected SYY", equal(E(centred_sum(y, y)), (n - 1) * sigma**2), fit=None, model=iid
)
bessel_correction = theorem(
    "Dividing by n - 1 makes the sample variance unbiased",
    equal(E(standard_deviation(y) ** 2), sigma**2),
    fit=None,
    model=iid,
)
