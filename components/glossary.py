"""The glossary: one name for each thing, what it means, and what else it is called."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    name: str
    symbol: str
    meaning: str
    also: str = ""  # its other names, the modern ones first
    # The spellings that get marked in running text, if not just the name. Each also matches with
    # an s at its end, and the longest match wins.
    words: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.words or (self.name.lower(),)


TOPICS = {
    "Students and their average": [
        Term(
            "Teacher",
            "",
            "The true rule behind the data. Students never see it, only noisy examples of it.",
            "ground truth, target function",
        ),
        Term(
            "Student",
            "",
            "One predictor, trained on examples to imitate the teacher. In the exact theory it is "
            "a linear model, fitted by ridge regression. K is the number of students.",
            "model, base learner, ensemble member",
        ),
        Term(
            "Ensemble",
            "",
            "Several students whose predictions are averaged. Its squared error is never above "
            "that of its average student.",
            "model averaging, committee",
        ),
        Term(
            "Error",
            "ε",
            "The mean squared miss on new inputs. ε is the ensemble’s, and ε̄ is the average "
            "student’s. Unless an axis says “with label noise”, the theory leaves out that "
            "noise, which nothing can predict.",
            "test error, generalization error, risk, MSE",
        ),
        Term(
            "Disagreement",
            "ā",
            "How much the students differ: the mean squared distance of their predictions from "
            "their average. It is exactly what averaging takes off the error: ε = ε̄ − ā.",
            "ambiguity, diversity, ensemble variance",
            ("disagreement", "ambiguity"),
        ),
        Term(
            "Weight",
            "ω",
            "A student’s share in the average. The weights add up to 1. What a student learns is "
            "called its parameters here, never its weights.",
            "blending or stacking coefficient",
        ),
        Term(
            "Stacking",
            "",
            "Learning the weights of an average from the models’ predictions for rows that they "
            "were not trained on. The models can be of any kind.",
            "blending, stacked generalization",
        ),
        Term(
            "Bias",
            "",
            "The part of the error that would remain after averaging over every possible data "
            "set: what the students get wrong systematically.",
            "squared bias, underfitting",
        ),
        Term(
            "Variance",
            "",
            "The mean squared scatter around an average. As a part of the error, it is what comes "
            "from chance: the examples drawn, their noise, and the training.",
        ),
    ],
    "Data": [
        Term(
            "Inputs",
            "N",
            "The numbers that describe one example, from which its label is predicted. A linear "
            "student has one parameter for each.",
            "features, dimension",
        ),
        Term(
            "Amount of data",
            "α",
            "The number of training examples for each input. At α = 1, a linear student has as "
            "many examples as parameters.",
            "sample ratio n/d",
        ),
        Term(
            "Label noise",
            "σ²",
            "Random errors in the answers that students learn from. σ² is their variance; in the "
            "theory, the linear teacher’s own answers have variance 1.",
            "irreducible error, aleatoric noise",
        ),
        Term(
            "Held-out share",
            "c",
            "The part of the examples that a student never sees. Each student misses a different "
            "part, which makes each one worse but makes them disagree.",
            "1 − subsample ratio, test fraction",
            ("held-out share", "held out", "held-out", "hold-out", "hold out", "holding out"),
        ),
        Term(
            "Bagging",
            "",
            "Each student draws its examples at random with replacement, so it gets some twice "
            "and misses others: about 37% of them. With c above 0, it makes that share fewer "
            "draws than there are examples.",
            "bootstrap aggregating",
            ("bootstrap", "bagging", "bagged"),
        ),
        Term(
            "Spectrum",
            "β",
            "How unequal the inputs are. At 0 all vary alike; as it grows, a few directions carry "
            "most of the variation, as in real data.",
            "covariance eigenvalues, anisotropy",
        ),
        Term(
            "Alignment",
            "ζ",
            "Which inputs the teacher favours, if they are unequal. Above 0 its rule rests more on "
            "the inputs that vary most, and is easier to learn. Below 0 it rests more on the "
            "faint ones. The best ridge penalty is then no longer the label noise.",
            "source condition, task–model alignment",
            ("alignment", "aligned teacher"),
        ),
    ],
    "Training": [
        Term(
            "Parameters",
            "w",
            "The numbers inside a student that training adjusts.",
            "coefficients, a network’s weights",
        ),
        Term(
            "Overfitting",
            "",
            "Learning the noise in the examples along with the rule, and so doing well on those "
            "examples but badly on new ones.",
            "memorizing",
            ("overfitting", "overfit", "overfitted"),
        ),
        Term(
            "Ridge penalty",
            "λ",
            "A cost on large parameters, which makes a student cautious. With too little it "
            "chases the noise, and with too much it ignores the data.",
            "weight decay, L2 regularization",
            ("ridge penalty", "ridge penalties", "weight decay", "ridge regression"),
        ),
        Term(
            "Learning noise",
            "T",
            "Random kicks during training, so that students differ even on the same data. It "
            "hurts each student, and averaging removes it again.",
            "temperature, Langevin noise (akin to SGD noise)",
            ("learning noise", "temperature"),
        ),
        Term(
            "Divergence",
            "∞",
            "An error that grows without limit. It happens without a ridge penalty, as when a "
            "student has just enough parameters to fit every example, noise and all.",
            "interpolation peak, double descent",
            ("divergence", "diverge", "double descent"),
        ),
    ],
    "Votes and doubt": [
        Term(
            "Majority vote",
            "",
            "Each student answers yes or no, and the ensemble gives the commoner answer. Unlike "
            "an average of outputs, it ignores how sure each student is.",
            "hard voting (averaging is soft voting)",
        ),
        Term(
            "Mistake rate",
            "",
            "The share of new cases that get the wrong class. A tie counts as half a mistake. "
            "Unlike the squared error, it can be higher for an ensemble than for its students.",
            "misclassification rate, 0–1 loss, 1 − accuracy",
        ),
        Term(
            "Condorcet’s jury",
            "",
            "Voters who are each right more often than not, and who err independently. Enough of "
            "them are almost never wrong. Real students share their data, and so their mistakes.",
            "Condorcet’s jury theorem",
            ("condorcet", "independent jury"),
        ),
        Term(
            "Calibration",
            "",
            "Whether stated chances come true. Of the cases that a calibrated ensemble gives 80%, "
            "80% turn out to be yes. An overconfident one states chances too near 0 or 100%.",
            "reliability",
            ("calibration", "calibrated", "overconfident"),
        ),
        Term(
            "Brier score",
            "",
            "The mean squared error of class probabilities, where the true class counts as 1 and "
            "the others as 0. It is summed over the classes, so it runs from 0 to 2. For two "
            "classes, the probability of just one gives half of that sum.",
            "quadratic score",
        ),
        Term(
            "Log loss",
            "",
            "The mean of −ln p, where p is the chance given to the true class. It punishes sure "
            "mistakes hardest. Always saying 50% scores 0.693, and lower is better.",
            "cross-entropy, negative log-likelihood",
        ),
        Term(
            "Coverage",
            "",
            "How often a band around the prediction really holds the teacher’s answer. A 95% band "
            "is honest if its coverage is 95%.",
            "empirical coverage of a credible interval",
        ),
        Term(
            "Bayesian posterior",
            "",
            "All the rules that could have made the examples, each weighted by how plausible it "
            "is. Where there are no examples, many rules fit, so its band is wide.",
            "Gaussian process posterior",
            ("bayesian", "posterior"),
        ),
    ],
    "Networks and trees": [
        Term(
            "Deep ensemble",
            "",
            "An average of neural networks, each trained from its own random start.",
            "network ensemble",
        ),
        Term(
            "Random start",
            "",
            "The random parameters that a network has before training. Different starts end in "
            "different networks, even on the same data.",
            "initialization, initial weights",
        ),
        Term(
            "Epoch",
            "",
            "One pass of training through all the examples.",
        ),
        Term(
            "Width",
            "ψ",
            "The size of the hidden layer, which stands between the inputs and the prediction. ψ "
            "counts its units for each input.",
            "hidden size, number of random features",
            ("width", "hidden unit", "hidden layer"),
        ),
        Term(
            "Random forest",
            "",
            "An ensemble of decision trees. Each tree predicts by a chain of yes-or-no questions, "
            "and is grown on its own random draw of the examples and inputs.",
            "bagged trees with random splits",
            ("random forest", "forest"),
        ),
        Term(
            "Boosting",
            "",
            "Students are trained one after another, each on what the sum so far still gets wrong. "
            "That lowers the bias, which averaging cannot, but too many rounds overfit.",
            "gradient boosting, L₂ boosting",
            ("boosting", "boosted"),
        ),
        Term(
            "Residual",
            "",
            "What is still unexplained of an example: its label, less the prediction so far.",
            "negative gradient of the squared error",
        ),
        Term(
            "Learning rate",
            "ν",
            "In boosting, the share of each new student that is added to the sum. A small one "
            "needs more rounds, and overfits later.",
            "shrinkage, step size",
        ),
    ],
    "Measuring": [
        Term(
            "Out-of-bag estimate",
            "",
            "An estimate of the error that needs no test set: each student is tested on the "
            "examples that it never saw.",
            "OOB error",
            ("out-of-bag", "out of bag"),
        ),
        Term(
            "Cross-validation",
            "",
            "The examples are split into parts, and each part in turn tests a predictor that was "
            "trained on the rest.",
            "k-fold",
            ("cross-validation", "cross-validated", "k-fold"),
        ),
        Term(
            "Simulation",
            "",
            "Really drawing a teacher and examples, and training students on them. It is shown as "
            "markers. The lines are the theory, which is exact for infinitely many inputs.",
            "Monte Carlo experiment",
            ("simulation", "simulate", "simulated"),
        ),
        Term(
            "Trial",
            "",
            "One repeat of an experiment, with fresh random draws. A marker is the mean of many.",
            "run, replicate",
        ),
        Term(
            "Standard error",
            "±",
            "How far a measured mean is likely to be off by chance. About 19 times in 20, the "
            "truth is within two standard errors.",
            "error bar",
            ("standard error", "error bar"),
        ),
        Term(
            "Beyond the paper",
            "",
            "A setting that Krogh and Sollich (1997) did not treat. Their theory is extended to "
            "it here, and checked against simulation.",
        ),
    ],
}
TERMS = [term for terms in TOPICS.values() for term in terms]
