"""`python -m aglens` is `aglens-cli record`, with the interpreter that runs it."""

import sys

from .cli import become

if __name__ == "__main__":
    become(["record", "--python", sys.executable, *sys.argv[1:]])
