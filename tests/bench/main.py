"""Times Muster beside its peers: main.py PROGRAM [NAME...].

Every *_suite.py beside this file has a function run(program, wanted), which prints its own tables and returns
whether all its answers were right. A NAME picks a suite or one of its rows.
"""

import importlib
import sys
from pathlib import Path

sys.dont_write_bytecode = True


def main(program: str, *names: str) -> int:
    all_right = True
    for path in sorted(Path(__file__).parent.glob("*_suite.py")):
        whole_suite = not names or path.stem.removesuffix("_suite") in names
        suite = importlib.import_module(path.stem)
        all_right &= suite.run(Path(program).resolve(), lambda row: whole_suite or row in names)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
