"""Run every `bench_*` module, or those named: `python -m benchmarks theory`."""

import importlib
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits


def main() -> int:
    found = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*")
    )
    missed = 0
    for name in sys.argv[1:] or found:
        module = importlib.import_module(f"benchmarks.bench_{name}")
        print(f"\n{name}", flush=True)
        with threadpool_limits(1):
            for target in module.run():
                print(f"  {target}", flush=True)
                missed += not target.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
