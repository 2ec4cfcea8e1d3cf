"""The ``quickdash`` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command on ``sys.argv``, and return its exit status."""
    # Python's handler only takes note of Ctrl-C, and would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["quickdash", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
