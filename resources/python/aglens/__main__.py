"""`python -m aglens` is `aglens-cli record`, with the interpreter that runs it."""

import sys

from .cli import become

HELP = """\
Usage: python -m aglens [OPTION...] SCRIPT|NOTEBOOK|-m MODULE [ARG...]

Runs your program once and unchanged, with this Python, and records how TensorFlow traces it. It
then names the line, the cause and a fix for what failed, was slow or gave other numbers.

Options, which go before the program:
  -o, --output FILE      Where to save the recording (default: the program's name, with .aglens)
  --compare              Run it again eagerly, and name the first call whose result differs
  --detail-traces N      Keep the steps and the graph of each function's first N traces
  --detail-iterations N  Keep the steps of each loop's first N and last N iterations
  --detail-steps N       Keep at most N steps of one trace
  --version              Print the version
  -h, --help             Print this help

Examples:
  python -m aglens train.py --epochs 8
  python -m aglens --compare -o run.aglens -m models.train

It exits as the program does. `aglens-cli report run.aglens` prints the summary again, and
`aglens-cli --help` lists the other commands.
"""


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.stderr.write(HELP)
        sys.exit(2)
    elif arguments[0] in ("-h", "--help"):
        sys.stdout.write(HELP)
    elif arguments[0] == "--version":
        become(["--version"])
    else:
        become(["record", "--python", sys.executable, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
