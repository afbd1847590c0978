"""How the stage's benchmarks print their figures."""

import statistics


def spread(values, unit, digits=1):
    """The median and the worst of some timings."""
    return f"median {statistics.median(values):.{digits}f}, most {max(values):.{digits}f} {unit}"


def report(name, figure, target=""):
    print(f"{name:<44}{figure}{f'   (target: {target})' if target else ''}", flush=True)
