"""Starts the harness. It is given to `python -c`; the other modules arrive on a socket.

So nothing has to be installed in the user's environment, or written to disk. The arguments are the
module whose `main` to call, the socket's descriptor, and any of the user's program.
`aglens.record` takes only the importer from here.
"""

import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("it is Python %d.%d, and aglens needs 3.9 or later" % sys.version_info[:2])  # noqa: UP031

STARTUP_MODULES = set(sys.modules)

# A file in the working folder must not stand in for a module of the standard library.
if __name__ == "__main__":
    sys.path[:] = [folder for folder in sys.path if folder]

import importlib.util  # noqa: E402
import json  # noqa: E402
import socket  # noqa: E402

PACKAGE = "aglens_harness"


class SourceImporter:
    def __init__(self, bundle: str) -> None:
        self.sources = dict(part.split("\n", 1) for part in bundle.split("\n#: ")[1:])

    def find_spec(self, name: str, *_: object) -> object:
        if name.partition(".")[0] != PACKAGE:
            return None
        is_package = self._key(name).endswith("__init__")
        return importlib.util.spec_from_loader(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        key = self._key(vars(module)["__name__"])
        exec(compile(self.sources[key], "<aglens>/" + key, "exec"), vars(module))

    def _key(self, name: str) -> str:
        path = name.split(".")[1:]
        return "/".join(path if "/".join(path) in self.sources else [*path, "__init__"])


def main() -> None:
    connection = socket.socket(fileno=int(sys.argv[2]))
    with connection.makefile("rb") as lines:
        start = json.loads(lines.readline())
    start["arguments"] = sys.argv[3:]
    sys.meta_path.insert(0, SourceImporter(start["modules"]))  # type: ignore[arg-type]
    importlib.import_module(PACKAGE + "." + sys.argv[1]).main(connection, start, STARTUP_MODULES)


if __name__ == "__main__":
    main()
