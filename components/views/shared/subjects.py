"""Query keys that mean the same on several views, by subject, for `View.shares`.

The same spelling is not enough: the λ of curves through 30 dots, or of networks, has another scale.
"""

TASK = {"task": ("alpha", "sigma2", "spectrum", "alignment", "teacher", "sampling", "activation")}
STUDENTS = {"students": ("lambda", "T", "c", "K", "features", "width")}
# The seed is left out: it redraws the markers, and nobody chooses it for its value.
SIMULATION = {"simulation": ("simulate", "N", "trials")}
LINEAR = TASK | STUDENTS | SIMULATION
# Here the seed picks the very points that are on the map.
_POINTS = ("dataset", "points", "label_noise", "jitter", "seed", "edits")
PLANE = {"plane": (*_POINTS, "K", "c", "map", "combine")}
