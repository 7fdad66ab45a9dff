"""Records what TensorFlow 2.19 makes of the programs in this folder, stage by stage.

    $AGLENS_TEST_PYTHON tests/core/passes/golden/record.py

Each program is imported, so AutoGraph sees its real namespace. The results go to NAME.txt, and for
the programs in WITH_FEATURES also to NAME.all.txt, with every feature on and recursion off.
Given the paths of other programs, it records those, each into the .txt file beside it.

versions.py is recorded for whichever TensorFlow and Python run this, as in versions.2.10-3.9.txt.
The others are recorded only by TensorFlow 2.19.
"""

import importlib
import inspect
import pathlib
import sys

from tensorflow.python.autograph.converters import return_statements
from tensorflow.python.autograph.core import converter
from tensorflow.python.autograph.impl import api
from tensorflow.python.autograph.pyct import loader, parser

import gast
import tensorflow as tf

PROGRAMS = ["control_flow", "directives", "refusals"]
WITH_FEATURES = ["directives", "features"]
HERE = pathlib.Path(__file__).parent
log = []
running = ["parse"]


def is_undefined_mark(node):
    return isinstance(node, gast.Assign) and text_of(node.value).startswith("ag__.Undefined(")


def sort_hash_orders(tree):
    """Sorts what `control_flow` takes from sets; it is the last stage to do so."""
    for node in gast.walk(tree):
        if isinstance(node, (gast.Global, gast.Nonlocal)):
            node.names.sort()
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            start = 0
            for end, statement in enumerate(block if isinstance(block, list) else []):
                if not is_undefined_mark(statement):
                    block[start:end] = sorted(block[start:end], key=text_of)
                    start = end + 1


def text_of(node):
    return parser.unparse(node, include_encoding_marker=False)


def note(stage, node):
    if stage == "control_flow":
        sort_hash_orders(node)
    log.append((stage, text_of(node)))
    return node


def spy(owner, attribute, before, after=None):
    original = getattr(owner, attribute)

    def wrapper(*args, **kwargs):
        before(*args)
        result = original(*args, **kwargs)
        return after(result) if after else result

    setattr(owner, attribute, wrapper)


def enter(stage):
    return lambda *_: running.append(stage)


def spy_on_stages():
    for name, module in vars(api).items():
        if inspect.ismodule(module) and ".converters." in module.__name__:
            spy(module, "transform", enter(name), lambda node, name=name: note(name, node))
    spy(api.PyToTF, "transform_ast", lambda _, node, ctx: (note("parse", node), enter("analysis")()))
    second = return_statements.ReturnStatementsTransformer
    spy(second, "visit", lambda self, node: self._ast_depth or note("conditional_returns", node))
    spy(loader, "load_ast", lambda nodes: (note("output", nodes[0].body[0].body[0]), enter("load")()))


def stages_of(program, options):
    lines = []
    module = importlib.import_module(program)
    for name, value in vars(module).items():
        function = getattr(value, "python_function", value)
        if not inspect.isfunction(function) or function.__module__ != program:
            continue
        log.clear()
        running[:] = ["parse"]
        try:
            api.PyToTF().transform(function, converter.ProgramContext(options))
            outcome = "converts"
        except Exception:
            outcome = f"refused at {running[-1]}"
        lines.append(f"#### {name} {outcome}")
        previous = None
        for stage, text in log:
            lines += [f"## {stage}"] + [text] * (text != previous)
            previous = text
    return "\n".join(lines) + "\n"


sys.dont_write_bytecode = True
spy_on_stages()
USUAL = converter.ConversionOptions(True, True, optional_features=None)
if len(sys.argv) > 1:
    for path in map(pathlib.Path, sys.argv[1:]):
        sys.path.insert(0, str(path.parent))
        path.with_suffix(".txt").write_text(stages_of(path.stem, USUAL))
    sys.exit()
RELEASE = ".".join(tf.__version__.split(".")[:2])
(HERE / f"versions.{RELEASE}-3.{sys.version_info.minor}.txt").write_text(stages_of("versions", USUAL))
if RELEASE != "2.19":
    sys.exit()
for program in PROGRAMS:
    (HERE / f"{program}.txt").write_text(stages_of(program, USUAL))
for program in WITH_FEATURES:
    (HERE / f"{program}.all.txt").write_text(stages_of(program, converter.ConversionOptions(False, True)))
