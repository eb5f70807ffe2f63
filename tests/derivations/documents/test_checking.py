"""Short notes, each with the verdicts that it should get, by their first letters."""

import pytest

from derivations.documents.checking import check_document
from derivations.documents.formats import parse_document
from tests.campaigns.fuzz_reader import run_case

MODEL = r"We fit $Y_i = \beta_0 + \beta_1 x_i + \epsilon_i$." + "\n\n"


def claims(text, **options):
    return check_document(parse_document(text), **options)


def cases(table):
    """Paragraphs of `title: verdicts`, then the notes. A bar on its own starts a paragraph."""
    for block in table.strip().split("\n\n"):
        heading, _, text = block.partition("\n")
        title, expected = heading.split(": ")
        yield pytest.param(text.replace("\n|\n", "\n\n"), expected.replace(" ", ""), id=title)


WITH_THE_MODEL = r"""
a slip condemns only its own links: p r r p
$$SST = SSR + SSE = SSR - SSE = SYY = \sum (y_i - \bar y)^2$$

a slip that leaves a denominator of 0: u u
$$\hat\beta_1 = S_{xy} / \sum (x_i - \bar x)$$ $$SSE = SST / \sum e_i$$

a capital sigma as a sum: p r
$$\Sigma_{i=1}^n x_i e_i = 0$$ $$S_{xx} = \Sigma x^2 + n \bar x^2$$

an operator with a styled first letter: p
$$\mathbb{V}ar(\bar Y) = \sigma^2 / n$$

inner products in angle brackets: p r
$$\langle e, \hat y \rangle = 0$$ $$\langle y, e \rangle = -SSE$$

a known coefficient needs no hat: u
Should the slope be known, we use $$\hat\beta_0 = \bar y - \beta_1 \bar x$$

a model of the logarithms: a u
$$\log Y_i = \beta_0 + \beta_1 x_i + \epsilon_i$$ $$\hat y_i = e^{\hat\beta_0 + \hat\beta_1 x_i}$$

a variance over the rows may be the sample's: u
$$1 - R^2 = Var(e_i) / Var(y_i)$$

a test statistic is no hypothesis: d p
We test with $q = \hat\beta_1 / \hat\sigma$. So $$q^2 S_{xx} = SSR / MSE$$

a coefficient on both sides is not its estimate: p r
$$E[\hat\beta_1] = \beta_1$$ Why? Note that
$$\beta_1 = \beta_1 + \sum (x_i - \bar x) \epsilon_i / S_{xx}$$

a function's argument is no new point: d r
Let $g(x) = \hat\beta_0 + \hat\beta_1 x$. $$\sum g(x_i) = 3 n \bar y$$

the line in vector form hides no slip: a r
With $\mathbf{y} = X \beta + \epsilon$ we have $$SSE = SST + SSR$$

a stray row in an inequality: r
For example, $$S_{xy}^2 \le S_{yy} \sum_i (x_j - \bar x)^2$$

uncorrelated errors give only the first two moments: p u
The errors are uncorrelated. $$E[\hat\sigma^2] = \sigma^2$$
$$E[\epsilon_1^2 \epsilon_2^2] = \sigma^4$$

uncorrelated normal errors are independent: p
The errors are normal and uncorrelated. $$E[\epsilon_1^2 \epsilon_2^2] = \sigma^4$$

unequal variances in words: u p p p
Now the errors are heteroskedastic. $$Var(\bar Y) = \sigma^2 / n$$ $$E[\hat\beta_1] = \beta_1$$
$$Var(\bar Y) = \sum Var(Y_i) / n^2$$
|
Under homoskedasticity, $$Var(\bar Y) = \sigma^2 / n$$

correlated errors in words: u p p
Suppose the errors are not independent. $$Var(\bar Y) = \sum Var(Y_i) / n^2$$
$$E[\hat\beta_1] = \beta_1$$ $$Var(2 \bar Y) = 4 Var(\bar Y)$$

an omitted variable: u p
Suppose there is an omitted variable. $$E[\hat\beta_1] = \beta_1$$ $$\sum e_i = 0$$

a departure after "if" ends with its paragraph: u p
If the errors are autocorrelated, $$Var(\bar Y) = \sigma^2 / n$$
|
In our model, $$Var(\bar Y) = \sigma^2 / n$$

other errors in a plain statement: u u u
The spread of the errors grows with income. $$Var(\hat\beta_1) = \sigma^2 / S_{xx}$$
# Classes
Their errors are positively correlated. $$Var(\bar Y) = \sigma^2 / n$$
# Wages
The error term is correlated with schooling. $$E[\hat\beta_1] = \beta_1$$

an error is always correlated with its response: p p
The errors are correlated with the responses. $$E[\hat\beta_1] = \beta_1$$
$$Var(\bar Y) = \sigma^2 / n$$

standard normal errors: p r
Suppose the errors are independent standard normal. $$E[SSE] = n - 2$$ $$E[SSE] = n - 1$$

another fit lasts for its paragraph: u p u p
We add a second predictor. $$E[SSE] = (n - 2) \sigma^2$$ $$S_{xx} = \sum x_i^2 - n \bar x^2$$
|
Now regress $x$ on $y$. $$\hat\beta_1 = S_{xy} / S_{xx}$$
|
In our model, $$\hat\beta_1 = S_{xy} / S_{xx}$$

a line that is forced through the origin: u p
Now force the line through the point $(0, 0)$. $$\sum e_i = 0$$
$$\hat\beta_1 = \sum x_i y_i / \sum x_i^2$$

a step through the origin holds its paragraph to that fit: p u p
A line through the origin has $$\hat\beta_1 = \sum x_i y_i / \sum x_i^2.$$ So $$\sum e_i = 0.$$
With an intercept, $$\sum e_i = 0$$

a mean is inside a sum only for an author who leaves out brackets: p u p p
$$\sum x_i - \bar x = 0$$ $$S_{xy} = \sum x_i y_i - \bar x \bar y$$
$$S_{xy} = \sum x_i y_i - x_i \bar y$$ $$S_{xy} = \sum x_i y_i - \bar x \bar y$$

a remark on other errors withholds nothing: p p
Under heteroskedasticity this is invalid. Similarly $$Var(\bar Y) = \sigma^2 / n$$
# Slope
$$Var(\hat\beta_1) = \sigma^2 / S_{xx}$$ but if errors are heteroskedastic this is wrong

an alpha that is not the intercept: u
$$E[\hat\beta_0] = \alpha$$

the line about another origin keeps only its slope: a u p
Now $Y_i = \beta_0 + \beta_1 (x_i - \bar x) + \epsilon_i$.
$$E[\bar Y] = \beta_0 + \beta_1 \bar x$$ $$E[\hat\beta_1] = \beta_1$$

a section on weights: p r p
# Weighted least squares
$$\sum w_i e_i = 0.$$
|
$$\sum e_i = 0.$$
|
In the ordinary fit, $$\sum e_i = 0$$

a variance with a value: a u r
Suppose $Var(\epsilon_i) = 4$. $$Var(\bar Y) = 4 / n$$ $$Var(\bar Y) = -\sigma^2 / n$$

errors that follow the ones before: u u
The errors obey $\epsilon_t = \rho \epsilon_{t-1} + v_t$. $$Var(\bar Y) = \sigma^2 / n$$

weights from error bars: d u p
Each point has the weight $w_i = 1 / \sigma_i^2$. $$\sum e_i = 0$$ $$\sum w_i e_i = 0$$

the variance's estimate is named in words: p r
Let $\hat\sigma^2$ be the maximum likelihood estimator.
$$E[\hat\sigma^2] = (n - 2) \sigma^2 / n$$ $$E[\hat\sigma^2] = \sigma^2$$

the general case ends a special one: a p u
Suppose $\bar x = 0$. Then $$\hat\beta_0 = \bar y.$$ For arbitrary data, $$\hat\beta_0 = \bar y$$

data that are centred in words: u
All variables are measured from their means.
# Slope
$$\hat\beta_1 = \sum x_i y_i / \sum x_i^2$$

a sum of squares that is said to be a variance: u
Write $S_{xx}$ for the sample variance.
$$Var(\hat\beta_1) = \frac{\sigma^2}{(n - 1) S_{xx}}$$

words that keep the usual errors: p
We assume no serial correlation. We assume errors that are not normal but independent.
We assume errors of mean 0, and the residuals are not independent. $$Var(\bar Y) = \sigma^2 / n$$

each case has its own rows: p a p a u
We have $Cov(Y_i, Y_j) = 0$ if $i \ne j$ and $Cov(Y_i, Y_j) = \sigma^2$ if $i = j$.
In general $Cov(e_i, e_j) = \sigma^2 (1 - h_{ij})$.

cases that open with their rows, swapped: a r a r
For $i = j$ we get $Cov(Y_i, Y_j) = 0$, and for $i \ne j$ we get $Cov(Y_i, Y_j) = \sigma^2$.

a chain runs over displays: p r
$$SSR = \hat\beta_1 S_{xy}$$
|
and so, on substituting,
|
$$= S_{xy} / S_{xx}$$

a definition after its use: p d
$$\hat\beta_1 = \sum g_i y_i$$ where $g_i = (x_i - \bar x) / S_{xx}$.

a named statistic cannot be redefined: r p
Define $R^2 = r_{xy}$. Then $R^2 = r_{xy}^2$.

an estimator can, with defining words: d p r
Define $\hat\beta_1 = \bar y / \bar x$. Then $\hat\beta_1 \bar x = \bar y$ and
$$E[\hat\beta_1] = \beta_1$$

the first formula picks a usual meaning: d p r
$$SSR = \sum e_i^2$$ $$SSR = SST (1 - R^2)$$ $$SSR = \sum (\hat y_i - \bar y)^2$$

a divisor carries over to its family: d p r
$$s_x^2 = S_{xx} / n$$ $$S_{yy} = n s_y^2$$ $$S_{xx} = (n - 1) s_x^2$$

a divisor that is never stated is no error: u
$$S_{xx} = n s_x^2$$

unless another step has settled it: p r
$$S_{xx} = (n - 1) s_x^2$$ $$S_{yy} = n s_y^2$$

equations being solved: p r r
Solving, $$\beta_0 = \bar y - \beta_1 \bar x$$ $$\hat\beta_1 = \beta_1$$
$$\frac{\partial}{\partial \beta_0} \sum \epsilon_i^2 = 2 \sum \epsilon_i$$

errors are not residuals: p r
$$\sum e_i = \hat\beta_1 \cdot 0$$
$$\sum \epsilon_i = 0$$

a derivative by an estimate: p p r
$$\frac{\partial SSE}{\partial \hat\beta_0} = -2 \sum e_i = 0$$
$$\frac{\partial SSE}{\partial \hat\beta_0} = 2 \sum e_i$$

an assumption ends with its section: a p r
# A special case
Suppose $\bar x = 0$. So $$S_{xx} = \sum x_i^2$$
# The general case
$$S_{xx} = \sum x_i^2$$

an assumption in words: p
Assume that the predictor is centred. Then $$\hat\beta_0 = \bar y$$

an assumption that is not read: u
Suppose that the design is balanced. Then $$\hat\beta_0 = \bar y$$

a condition may follow: p a
$$E[SSR] = \sigma^2 \quad \text{if } \beta_1 = 0$$

a hypothesis is not in force: a u
We test $H_0: \beta_1 = 0$.
|
$$E[SSR] = \sigma^2$$

special cases in words: u u
A perfect fit has $SSR = SST$. It is wrong to write $$\hat\beta_1 = \beta_1$$

a confidence interval: u u
$$\hat\beta_1 - 2 se(\hat\beta_1) \le \beta_1 \le \hat\beta_1 + 2 se(\hat\beta_1)$$

an estimated variance with no hat: u
$$Var(\hat\beta_1) = MSE / S_{xx}$$

data that has lost its index: r
$$\sum_{i=1}^n (x_i - \bar x)(y - \bar y) = S_{xy}$$

sums with no indices at all: p
$$S_{xy} = \sum xy - \sum x \sum y / n$$

worked values: a a p a r r
Here $\bar x = 2.5$ and $$\hat\beta_1 = 7.1 / 3.2 = 2.2$$ $$R^2 = 3.0 / 4.0 = 0.85$$
$$\hat\beta_0 = \bar y + \hat\beta_1 \bar x$$

moments of the data: p
$$\hat\beta_1 = Cov(x, y) / Var(x)$$

letters for the estimates: p p r
$$b_0 = \bar Y - b_1 \bar x \qquad \sigma^2\{b_1\} = \sigma^2 / S_{xx} \qquad E\{b_1\} = \beta_0$$

unequal variances: a p r
Now $Var(\epsilon_i) = \sigma_i^2$. So $$Var(\bar Y) = \sum \sigma_i^2 / n^2$$
$$Var(\bar Y) = \sum \sigma_i^2 / n$$

weights: p r
# Weighted least squares
$$\hat\beta_0 = \bar y_w - \hat\beta_1 \bar x_w$$ $$\sum w_i^2 e_i = 0$$

several predictors: a u
$$Y_i = \beta_0 + \beta_1 x_{1i} + \beta_2 x_{2i} + \epsilon_i$$ $$\sum y_i = \sum \hat y_i$$

a smaller model: a u
$$Y_i = \beta_0 + \epsilon_i$$ $$\hat\beta_0 = \bar y$$

a new column is no new model: d p
$$z_i = a + b x_i$$ $$S_{zz} = b^2 S_{xx}$$

matrices and unclosed brackets: u u
$$\hat\beta = (X^T X)^{-1} X^T y$$ $$(SSE = SST$$

unfamiliar words may state a condition: r u
The variance of the intercept is $$Var(\hat\beta_0) = \sigma^2 / n$$
|
Our doses mirror each other, giving $$Var(\hat\beta_0) = \sigma^2 / n$$

so may a heading, or another language: u u
# Mirrored doses
$$\hat\beta_0 = \bar y$$
# Estimates
Bei ausgewogenem Plan gilt $$\hat\beta_0 = \bar y$$

a slip of the pen outweighs them: p r
For our barley plots, $$Var(\bar y) = \sigma^2 / n$$ $$Var(\hat\beta_1) = \sigma / S_{xx}$$

but in an aside only a sign does: u r
With coin flips down the column, $\sum x_i^2 = n \bar x$.
|
With coin flips down the column, $\hat\beta_0 = \bar y + \hat\beta_1 \bar x$.

a chain that comes back needs no small edit: r r
For our barley plots, $$SSE = S_{xy} + \bar x = SST - SSR$$

a dropped sum in a long formula: r
For our barley plots, $$SSE = \sum y_i^2 - \hat\beta_0 \sum y_i - \hat\beta_1 x_i y_i$$

a sum of squares with both coefficients is no model: p
$$SSE = \sum y_i^2 - \hat\beta_0 \sum y_i - \hat\beta_1 \sum x_i y_i$$

a sign outweighs a grave doubt: u r
With a dummy predictor, $$\sum x_i^2 = \sum x_i$$ $$S_{xx} = \sum x_i^2 + n \bar x^2$$

a condition that is an identity but for a sign: r a
The sum is least if $\bar y - \hat\beta_0 + \hat\beta_1 \bar x = 0$.
|
The sum is least if $\bar y - 2 \bar x = 0$.

a question, and a formula that the next sentence condemns: u u
Is $SST = SSR - SSE$? Students write $$R^2 = 1 + SSE / SST$$ That is wrong.

a rejected formula picks no meaning: u p
It is wrong to use $\hat\sigma^2 = SSE / (n - 1)$.
|
$$E[\hat\sigma^2] = \sigma^2$$

a later step settles a divisor: r p
$$S_{yy} = n s_y^2$$ The proof uses $$S_{xx} = (n - 1) s_x^2$$

a hat that is dropped where others stand: p r r
$$\hat y_i = \bar y + \hat\beta_1 (x_i - \bar x)$$ $$\beta_1 = S_{xy} / S_{xx}$$
$$y_i = \hat\beta_0 + \hat\beta_1 x_i$$

a rewriting for any line does not hold only at the solution: p r r
We minimise, to find $\hat\beta_1 = S_{xy} / S_{xx}$.
$$\sum (\beta_0 + \beta_1 x_i - y_i) = \beta_0 + \beta_1 \bar x - \bar y
= n (\beta_0 + \beta_1 \bar x - \bar y)$$

the statistics of tests: p p r d
For the test, $$F = MSR / MSE = t^2$$ $$t = (\hat\beta_1 + \beta_1) / se(\hat\beta_1)$$
$$t = \bar x - 1$$

a mean written with M: p
$$\hat\beta_0 = M_y - \hat\beta_1 M_x$$

a normal law that is only mentioned: p
The errors are $N(0, \sigma^2)$. $$E[\epsilon_i^3] = 0$$

a letter takes a new meaning in a new section: d d p
Let $q_i = x_i^2$.
# Again
Here $q_i = x_i$. $$\sum q_i = n \bar x$$

the moments in a statistic's normal law: u u r r
$$\hat\beta_1 \sim N(\beta_1, \sigma^2 / S_{xx})$$
$$\bar y \sim N(\beta_0 + \beta_1 \bar x, \sigma / \sqrt n)$$
$$\hat\beta_1 \sim N(\beta_1, \sigma^2 / S_{xx}^2)$$
$$\hat\beta_1 \sim N(\beta_0, \sigma^2 / S_{xx})$$

a mean in words, and a dot product: p p
$$\hat\beta_0 = \text{mean}(y) - \hat\beta_1 \text{mean}(x)$$ $$\mathbf{x} \cdot \mathbf{e} = 0$$

like sums in one side reach alike: u r
$$\hat\beta_1 = \frac{\sum x_i y_i - \bar x \bar y}{\sum x_i^2 - \bar x^2}$$
$$\hat\beta_1 = \frac{\sum x_i y_i - n \bar x \bar y}{\sum x_i^2 - \bar x^2}$$

a derivative by the data is of the estimate: p
$$\frac{\partial \beta_1}{\partial y_j} = (x_j - \bar x) / S_{xx}$$

a rough value is not a precise one: u r
$$\sqrt{0.17} \approx 0.3$$ $$\sqrt{0.17} \approx 0.142$$

the moments of a population: p p r
$$\beta_0 = \mu_Y - \beta_1 \mu_X$$ $$\beta_1 = \rho \sigma_Y / \sigma_X$$
$$\beta_1 = \sigma_{XY} / \sigma_X$$

R is a free letter, unless it has lost its square: r d p
Define $R = SSR / SST$.
|
With $R = \sum e_i^2$ we have $$E[R] = (n - 2) \sigma^2$$

a second fit is not the first: d a u
Let $z_i = 2 y_i$. Now fit $z_i = \gamma_0 + \gamma_1 x_i + v_i$. Then $\beta_1 = \gamma_1$.

another null hypothesis: a u
Under the null hypothesis $H_0: \beta_1 = 1$, we have $E[\hat\beta_1] = 0$.

the alternative ends the null: p u
Under the null, $E[MSR] = \sigma^2$.
|
Under the alternative, $E[\hat\beta_1] = 0$.

a mean that only starts with 0: u
Suppose the mean of x is 0.5. Then $\hat\beta_0 = \bar y$.

a condition is taken back: a a u
Suppose $\beta_1 = 0$.
|
Now suppose $\beta_1 \neq 0$. Then $E[MSR] = \sigma^2$.

a condition is denied: a u
We do not assume that $\bar x = 0$. Then $\hat\beta_0 = \bar y$.

"only if" does not outlast its paragraph: a u
The estimates are uncorrelated only if $\bar x = 0$.
|
The variance is $Var(\hat\beta_0) = \sigma^2 / n$.

errors with a mean: a u
Suppose $E[\epsilon_i] = \gamma x_i$. Then $E[\hat\beta_1] = \beta_1$.

errors with a covariance: a u
We now have $Cov(\epsilon_i, \epsilon_j) = \rho \sigma^2$. Then $Var(\bar Y) = \sigma^2 / n$.

a side has one reading in both its links: p r p r
$$Var(\hat\beta_1) = E(\hat\beta_1 - \beta_1)^2 = 0$$
$$Cov(\hat\beta_0, \hat\beta_1) = E(\hat\beta_0 - \beta_0)(\hat\beta_1 - \beta_1) = 0$$

"any" frees a letter: d r
Let $c = \bar x$.
|
For any constant $c$, $$\sum (x_i - c)^2 = S_{xx}$$

weights with a root and another index: d p r
In weighted least squares, let $w_j = \sqrt{x_j}$. $$\sum w_i e_i = 0$$ $$\sum x_i e_i = 0$$

a heading confirms a model in passing: a r
# Regression through the origin
Now fit $Y_i = \beta_1 x_i + \epsilon_i$. $$\sum e_i = 0$$

two new points, and a given row: u p
$$Var(\hat y_h - \hat y_0) = 0$$ $$E[Y \mid X = x_1] = \beta_0 + \beta_1 x_1$$

a formula that goes on in the prose: u
$\hat\beta_1 = S_{xy} / S_{xx}$/n

a rounded pair: a u
$$(\bar x, \bar y) = (10/3, 21/5) = (3.33, 4.2)$$

a display after "where" may be continued: p p p
$$\hat\beta_1 = S_{xy} / S_{xx}$$
where
$$S_{xx} = \sum (x_i - \bar x)^2$$
$$= \sum x_i^2 - n \bar x^2$$

equal indices: p a a a
$E[\epsilon_i \epsilon_j] = 0$ for $i \ne j$. For $i = j$, $E[\epsilon_i \epsilon_j] = 0$.

a stop may be a product: u
$$SSE = S_{yy} - \hat\beta_1 . S_{xy}$$

dots inside five sums: p
$$\sum_i \sum_j \sum_k \sum_l \sum_t (x_1 + \dots + x_n) = n^6 \bar x$$

comments: a p r u
<!-- olsproof: ignore -->
$$SST = SSE$$
<!-- olsproof: define q = SSE / SST -->
$$R^2 = 1 - q = q$$
<!-- olsproof: shrug -->
"""

ON_THEIR_OWN = r"""
the model names the roles: a p r
The least-squares line is $y = m x + c$. $$c = \bar y - m \bar x$$
$$m = \bar y - c \bar x$$

small letters for deviations: a p d
In the regression $Y_i = \beta_1 + \beta_2 X_i + u_i$,
$$\hat\beta_2 = \sum x_i Y_i / \sum x_i^2$$ where $x_i = X_i - \bar X$.

through the origin: a p r
The model is $y_i = \gamma x_i + u_i$. $$\sum x_i \hat u_i = 0$$ $$\sum \hat u_i = 0$$

rows counted from zero: d d p
A regression: $$f(x) = w x + b$$ $$J(w, b) = \sum_{i=0}^{m-1} (f(x^{(i)}) - y^{(i)})^2$$
$$\frac{\partial J}{\partial b} = 2 \sum_{i=0}^{m-1} (f(x^{(i)}) - y^{(i)})$$

one sample: p r
Take a random sample $Y_1, \dots, Y_n$ with mean $\theta$ and variance $\tau^2$.
$$E[\bar Y^2] = \theta^2 + \tau^2 / n$$ $$Var(\bar Y) = \tau^2$$

random variables: p r p
For random variables $X$ and $Y$, $$Cov(X + Y, X) = Var(X) + Cov(X, Y)$$ $$E[XY] = E[X] E[Y]$$
# Independence
If $X$ and $Y$ are independent, $$E[XY] = E[X] E[Y]$$

another distribution: a u
Let $X \sim Bern(p)$, a random variable. $$Var(X) = E[X] - E[X]^2$$

random variables of a special kind: u
Take $X$ and $Y$ to be orthogonal random variables. $$E[(X - Y)^2] = E[(X + Y)^2]$$

something more is said of a random variable: u
The random variable $Y$ is a copy of $X$. $$E[Y] = E[X]$$

constants in a rule need no introduction: r
For random variables, $$Cov(a X, Y + b) = a Cov(X, Y) + b$$

a range names the sample size: a a p
Regress $y_t = a + b x_t + u_t$ over $t = 1, \dots, T$. $$\sum \hat y_t = T \bar y$$

n counts the rows: d p r
A regression minimises $$L = \sum_{n=1}^N (y_n - a - b x_n)^2$$
$$\frac{\partial L}{\partial a} = -2 \sum_n (y_n - a - b x_n) = -2 (\bar y - a - b \bar x) + 1$$

an error written e is no residual: a p u
We fit $y_i = \alpha + \beta x_i + e_i$ and get $\hat\beta = S_{xy} / S_{xx}$. $$\sum e_i = 0$$

unless the text says so: a p p
We fit $y_i = \alpha + \beta x_i + e_i$ and get $\hat\beta = S_{xy} / S_{xx}$.
The residuals have $$\sum e_i = 0$$

a lag is no predictor: a u
Least squares can fit $$y_t = \alpha + \beta y_{t-1} + \epsilon_t$$
# The mean
$$E[y_t] = \alpha / (1 - \beta)$$

the two roots of a square: d d
The mean is known. Then $q = \mu + \sigma$ or $q = \mu - \sigma$.

the variance of a variable is not its name: r
Assume that the variance of $Y$ is finite. Then $$Var(Y) = E[Y^2] - E[Y]$$

residuals of one sample: d p
Take an i.i.d. sample $y_1, \dots, y_n$ with variance $\sigma^2$. Its residuals are
$e_i = y_i - \bar y$, and $$E[\sum e_i^2] = (n - 1) \sigma^2$$

only the variables that are named are independent: p u u
Let $X$ and $Y$ be independent random variables. $$Cov(X, Y) = 0$$ $$Cov(X, Z) = 0.$$
Now $X$ and $Y$ are not independent. $$Cov(X, Y) = 0$$

primes are derivatives: a p p p r r p p
The model is $y_i = \beta x_i + \epsilon_i$, and $S(\beta) = \sum (y_i - \beta x_i)^2$.
$$S'(\beta) = -2 \sum x_i (y_i - \beta x_i) = 0$$ $$S'(\beta) = 2 \sum x_i (y_i - \beta x_i)$$
$$S'(\beta) = -2 \sum x_i y_i + \beta \sum x_i^2$$
$$S''(\beta) = 2 \sum x_i^2$$ $$S'(\hat\beta) = 0$$

a model about the mean of x: a p p r p p p p
Let $Y_i = \alpha + \beta (x_i - \bar x) + \epsilon_i$. Then $\hat\alpha = \bar Y$.
$$E[\hat\alpha] = \alpha$$ $$E[\hat\alpha] = \alpha + \beta \bar x$$
$$E[Y_i] = \alpha + \beta (x_i - \bar x)$$ $$Cov(\hat\alpha, \hat\beta) = 0$$
$$E[SSE] = (n - 2) \sigma^2$$ $$E[\epsilon_i^2] = \sigma^2$$

the only model is not the usual one: a u u p
A regression has $Y_i = \alpha - \beta x_i + \epsilon_i$.
$$\hat\beta = S_{xy} / S_{xx}$$ $$E[\bar Y] = \alpha - \beta \bar x$$ $$\sum (x_i - \bar x) = 0$$

a model that scales its errors: a a u p
A regression has $Y_i = \alpha + \beta x_i + \sigma \epsilon_i$ with $\epsilon_i \sim N(0, 1)$.
$$Var(\hat\beta) = 1 / S_{xx}$$ $$\hat\beta = S_{xy} / S_{xx}$$

Y explains consumption: a p p r r
A regression has $C_i = \beta_0 + \beta_1 Y_i + u_i$. $$\hat\beta_0 = \bar C - \hat\beta_1 \bar Y$$
$$Var(\hat\beta_1) = \sigma^2 / SYY$$ $$SST = S_{yy}$$ $$\sum C_i \hat u_i = 0$$

a trend over time: a u
A regression has $y_t = \alpha + \beta t + e_t$. $$\hat\alpha = \bar y - \hat\beta (n + 1) / 2$$

the row after the last is a new point: a p
The model is $y_t = \alpha + \beta x_t + u_t$.
$$Var(y_{T+1} - \hat y_{T+1}) = \sigma^2 (1 + 1/T
+ (x_{T+1} - \bar x)^2 / \sum_{t=1}^T (x_t - \bar x)^2)$$

an uncorrelated sample: p u
Let $X_1, \dots, X_n$ be uncorrelated with mean $\mu$ and variance $\sigma^2$.
$$Var(\bar X) = \sigma^2 / n$$ $$Cov(X_1^2, X_2^2) = 0$$

another subject: d u p
A wave has $v = f \lambda$, and a triangle $a^2 + b^2 = c^2$. Also $(a + b)^2 - b^2 = a^2 + 2ab$.
"""


@pytest.mark.parametrize(("text", "expected"), list(cases(WITH_THE_MODEL)))
def test_notes_on_the_line(text, expected):
    assert "".join(claim.verdict[0] for claim in claims(MODEL + text)) == "a" + expected


@pytest.mark.parametrize(("text", "expected"), list(cases(ON_THEIR_OWN)))
def test_other_notes(text, expected):
    assert "".join(claim.verdict[0] for claim in claims(text)) == expected


def test_a_claim_is_located_and_speaks_in_the_authors_symbols():
    text = MODEL + "$$\n\\hat\\beta_0 + \\hat\\beta_1 \\bar x\n= \\beta_0\n$$"
    slip = claims(text)[-1]
    assert (slip.line, slip.latex) == (5, r"\hat\beta_0 + \hat\beta_1 \bar x = \beta_0")
    assert slip.names[r"\alpha"] == r"\beta_{0}"
    assert slip.counterexample.left != slip.counterexample.right


def test_a_proof_says_what_it_rests_on():
    solved = claims(MODEL + r"Solving, $$\beta_1 = S_{xy} / S_{xx}$$")[-1]
    assert solved.provisos == ("at the least-squares solution",)
    assert solved.conditions


def test_a_step_that_may_have_lost_an_n_is_noted():
    claim = claims(MODEL + r"$$S_{xx} = \sum x_i^2 - \bar x^2$$")[-1]
    assert (claim.verdict, "lack an n" in claim.notes[0]) == ("undecided", True)


def test_a_redefinition_is_noted():
    assert "redefined" in claims(MODEL + "Let $q = SSE$. Now let $q = SST$.")[-1].notes[0]


def test_a_definition_one_slip_from_the_usual_one_has_a_hint():
    claim = claims(MODEL + r"Define $\hat y_i = \hat\beta_0 - \hat\beta_1 x_i$.")[-1]
    assert (claim.verdict, "in place of" in claim.hint) == ("defined", True)


def test_a_proof_says_so_if_the_text_may_have_left_the_model():
    text = r"Heteroskedasticity is common. Here $$Var(\hat\beta_1) = \sigma^2 / S_{xx}$$"
    assert "one variance" in claims(MODEL + text)[-1].provisos[-1]


def test_options_hold_in_every_section():
    text = MODEL + "# One\n# Two\n" + r"$$\hat\beta_0 = g$$"
    assert claims(text, assume=[r"\bar x = 0"], define=[r"g = \bar y"])[-1].verdict == "proved"


def test_a_long_chain_of_definitions_ends_at_a_limit():
    text = " ".join(f"Let $q_{{{k + 1}}} = q_{{{k}}} + n$." for k in range(80))
    assert any("limit" in claim.reason for claim in claims(MODEL + text))


@pytest.mark.parametrize("number", range(40))
def test_mangled_formulas_do_not_crash(number):
    run_case(number)
