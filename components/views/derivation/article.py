"""The seven steps: their words, their equations and the places of their plots."""

import re
from collections.abc import Mapping

from components.framework import blocks
from components.framework.view import Panel, Section, Slot
from components.views.shared.maths import equation


def _unbroken(text: str) -> str:
    """A line does not break inside a formula."""
    return re.sub(r" ([+−=<>→]) ", "\u00a0\\1\u00a0", text)


def _step(name: str, heading: str, before: str, after: str, **panels: str) -> Section:
    plots = [Panel(key.replace("_", "-"), title) for key, title in panels.items()]
    words = _unbroken(before), Slot(f"step-{name}"), _unbroken(after)
    return Section(heading, [*words, *plots, Slot(f"trials-{name}")])


STEPS = [
    _step(
        "1",
        "1. A student’s error is a sum over eigenvalues",
        "A teacher with N parameters labels αN random inputs, the rows of X, and adds noise of "
        "variance σ². Ridge regression learns from them through the matrix A = XᵀX/N. Its test "
        "error is the mean squared gap between its parameters and the teacher’s, and along the "
        "eigenvectors of A that gap falls apart into N separate problems.",
        "In a direction with eigenvalue a, the student misses the share λ/(λ + a) of the teacher, "
        "and picks up noise of variance σ²a/(λ + a)². Square the first and add the second. Where "
        "a = 0 the data say nothing, and the error is 1. The rings are trained students’ squared "
        "gaps along their own eigenvectors.",
        directions="The error along one eigenvector",
    ),
    _step(
        "2",
        "2. The eigenvalues settle on one law",
        "So the error depends on the inputs only through the eigenvalues. Each data set has its "
        "own, but as N grows their histogram takes a fixed shape, the Marchenko–Pastur law, and "
        "the sum becomes an integral over it.",
        "Raise N and watch the bars of one data set close in on the curve. The rings average many "
        "data sets over the width of a bar, so they leave the curve where it bends sharply. With "
        "α < 1, the share 1 − α of the eigenvalues is exactly zero, and is not drawn.",
        eigenvalues="The eigenvalues of A",
    ),
    _step(
        "3",
        "3. One number stands for them all",
        "There is no need to integrate. Write g for the inverse of λ + A, and G for its mean "
        "eigenvalue, the response. Take one example x out of g: what is left does not depend on "
        "x, so xᵀgx/N is close to G. Put it back, and it pins down G/(1 + G) of a parameter. The "
        "αN examples thus fix the share αG/(1 + G) of the parameters, and the ridge penalty fixes "
        "the rest, ρ = λG. These add up to 1, which is an equation for G.",
        "The left side rises steadily and the right side levels off, so they cross just once. The "
        "ring stands at that crossing’s G, and its height is measured by inverting real matrices.",
        crossing="The two sides of the equation",
    ),
    _step(
        "4",
        "4. One large data set is as good as the average",
        "Step 3 treated G as a fixed number, though every data set has its own. That is safe "
        "because G is self-averaging: one example moves it by only about 1/N, so its scatter "
        "between data sets dies away. The paper needs only that the variance falls at least like "
        "1/N. It falls faster, and the line is its leading term, which goes beyond the paper.",
        "Each ring compares pairs of independent data sets. Twice as many inputs leave a quarter "
        "of the variance. So the average of a product of such numbers is the product of their "
        "averages, which the next step relies on.",
        scatter="The scatter of G between data sets",
    ),
    _step(
        "5",
        "5. Shared examples tie two students together",
        "Now take two students, k and l, with αN examples each, of which the share q is the same "
        "for both. Their errors meet in two traces, written tr. Each has both students’ g, and "
        "between them the second has the part of A that comes from the shared examples. With none "
        "shared, the first trace is simply G². Take out each shared example as in step 3: "
        "together they feed the share γ of the trace, the coupling, back into itself, so it grows "
        "by 1 + γ + γ² + …, which is 1/(1 − γ).",
        "The first trace says how far the two miss the same part of the teacher, and the second "
        "how far they fit the same noise. Only shared examples carry shared noise, so the second "
        "starts from zero. For students who differ, each factor G or 1 + G comes once from each.",
        responses="Missing the same part (Eq. A8)",
        noises="Fitting the same noise (Eq. A9)",
    ),
    _step(
        "6",
        "6. Put the terms together",
        "The error that two students share is the mean product of their gaps from the teacher. As "
        "in step 1, it is λ² times the first trace plus σ² times the second. Learning noise T is "
        "each student’s own, so it adds TG only where k = l, which δ marks. With ρ = λG this is "
        "the formula that the other views use.",
        "To measure the terms apart, real students are trained once on the teacher’s clean labels "
        "and once on the noise alone. Step 3 gives G/(1 + G) = (1 − ρ)/α, so γ = q(1 − ρ)²/α. An "
        "ensemble’s error is the mean of this formula over all pairs of its students.",
        terms="The shared error, term by term",
    ),
    _step(
        "7",
        "7. Why holding out can reach the best possible error",
        "Let infinitely many students draw on one set of αN examples, each holding out a random "
        "share c. Nearly all pairs are then two different students, with overlap q = 1 − c and "
        "α(1 − c) in place of α. The two factors cancel in step 6’s γ, which becomes (1 − ρ)²/α. "
        "So λ and c act only through ρ: the ensemble has the error of one "
        "student with all the data and the same ρ. The best such student has λ = σ². If the "
        "teacher is as likely to point in one direction as in another, it is the Bayesian mean, "
        "and no method beats it. Solving step 3’s equation for the c with that ρ gives:",
        "Holding out can only raise ρ. Students with λ < σ² start too low, and reach the best ρ "
        "at this c. Students with λ > σ² are already past it, and should hold out nothing. The "
        "rings are the shared error of real pairs.",
        hold_out="The error of infinitely many students",
    ),
]
SOURCES = Section(
    "Sources",
    [
        "The steps follow Appendices A and B of Krogh and Sollich (1997), who reach the two traces "
        "by diagrams and by a differential equation. Steps 1 and 2 are the standard view of the "
        "same sums through eigenvalues. The argument holds for N → ∞, so at small N and small λ "
        "the rings stray from the curves, most of all near α = 1.",
    ],
)


def equations(values: Mapping[str, float]) -> dict[str, list[blocks.Block]]:
    """By slot. Each takes from `values` the numbers that it names."""

    def step(*pieces: str, source: str) -> list[blocks.Block]:
        own = {name: v for name, v in values.items() if rf"\value{{{name}}}" in "".join(pieces)}
        return [equation(*pieces, source=source, values=own)]

    return {
        "step-1": step(
            r"ε = \frac{1}{N} \sum\limits_{i=1}^{N}"
            r"\curve{direction-error}{\frac{λ^2 + σ^2 a_i}{(λ + a_i)^2}}",
            source="from Eqs. A2 and A5",
        ),
        "step-2": step(
            r"\curve{marchenko-pastur}{p(a)} = \frac{\sqrt{(a_+ - a)(a - a_-)}}{2 π a},\quad",
            r"a_{\pm} = (1 \pm \sqrt{α})^2",
            source="Marchenko–Pastur",
        ),
        "step-3": step(
            r"\curve{left-side}{G} = \curve{right-side}{\frac{1}{λ + α / (1 + G)}}",
            r"{} = \curve{solution}{\value{G}}",
            source="Eq. 13",
        ),
        "step-4": step(
            r"\curve{response-variance}{\frac{\text{Var} \, G}{G^2}} \approx"
            r"\frac{2 α G^2 (1 + G)^4}{\slider{N}{N^2} [(1 + G)^2 - α G^2]^4}",
            r"{} = \value{variance}",
            source="beyond the paper",
        ),
        "step-5": step(
            r"\curve{response-product}{\frac{\text{tr} \, g_k g_l}{N}}"
            r"= \frac{G^2}{1 - γ},\quad",
            r"\curve{noise-product}{\frac{\text{tr} \, g_k A_{kl} g_l}{N}}"
            r"= \frac{γ}{1 - γ},\quad",
            r"γ = \frac{\slider{overlap}{q} α G^2}{(1 + G)^2} = \value{γ}",
            source="Eqs. A8 and A9",
        ),
        "step-6": step(
            r"\curve{shared-error}{ε_{kl}} = \curve{teacher-term}{\frac{ρ^2}{1 - γ}}"
            r"+ \curve{noise-term}{\frac{σ^2 γ}{1 - γ}}",
            r"{} + \curve{own-error}{δ_{kl} T G}",
            source="Eq. 16",
        ),
        "step-7": step(
            r"\curve{optimum}{c} = \max \left(0, \frac{1 - λ / σ^2}{1 + G(α, σ^2)} \right)",
            r"{} = \curve{optimum}{\value{c}}",
            source="Eq. 23",
        ),
    }
