"""Exports modules and checks what their CALLS give. It prints each difference, and a count.

judge.py CLI python FILE [FLAG...]   Each stage's module, without TensorFlow, against the file.
judge.py CLI tensorflow [FILE...]    The files, or else the golden ones and random programs, in
                                     both styles against TensorFlow.

It writes into the working folder.
"""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

from programs import Program

GOLDEN = Path(__file__).parent / "golden"
PROGRAMS = 25
STYLES = ["exact", "readable"]


def export(source, folder, *flags):
    target = Path(folder) / f"{source.stem}_{len(list(Path(folder).iterdir()))}.py"
    command = [sys.argv[1], "export", source, "--format", "module", "-o", target, *flags]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    if "readable" in flags:
        written = source.read_text(errors="replace")
        for line in set(target.read_text().splitlines()) - set(written.splitlines()):
            if len(line) > 100:
                print(f"{target}: this line is too long: {line}")
    return target


def load(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_without_tensorflow(path):
    hidden = {name: None for name in sys.modules if name.split(".")[0] == "tensorflow"}
    with mock.patch.dict(sys.modules, {"tensorflow": None, **hidden}):
        module = load(path)
    sys.modules[path.stem] = module
    return module


def results(module, **names):
    def result(call):
        try:
            return repr(eval(call, {**vars(module), **names}))
        except Exception as error:
            return f"raises {type(error).__name__}"

    return {call: result(call) for call in module.CALLS}


def compare(label, expected, actual):
    for call, value in expected.items():
        if actual[call] != value:
            print(f"{label}: {call} gives {actual[call]}, not {value}")
    return len(expected)


def sound_results(module, **names):
    expected = results(module, **names)
    assert not any(value.startswith("raises") for value in expected.values()), expected
    return expected


def judge_stages(source, *flags):
    dump = subprocess.run([sys.argv[1], "dump", source, *flags], capture_output=True).stdout
    expected = sound_results(load(source))
    for stage in json.loads(dump.splitlines()[0])["stages"]:
        for style in STYLES:
            exported = export(source, ".", "--stage", stage["name"], "--style", style, *flags)
            actual = results(load_without_tensorflow(exported))
            yield compare(f"{stage['name']}, {style}", expected, actual)


def judge_tensors(tf, style):
    from tensorflow.python.autograph.impl import api

    source = GOLDEN / "tensors.py"
    expected = sound_results(load(source), in_graph=tf.function)
    module = load(export(source, ".", "--style", style))
    with mock.patch.object(api, "_convert_actual", wraps=api._convert_actual) as convert:
        actual = results(module, in_graph=lambda f: tf.function(f, autograph=False))
    for call in convert.call_args_list:
        print(f"{call.args[0]} was converted again")
    return compare(source.name, expected, actual)


def judge_program(tf, source):
    original = load(source)
    try:
        converted = tf.autograph.to_graph(original.f, experimental_optional_features=None)
    except Exception:
        converted = original.f
    expected = results(original, f=converted)
    for style in STYLES:
        exported = export(source, ".", "--style", style)
        with_tensorflow, without = load(exported), load_without_tensorflow(exported)
        assert with_tensorflow.ag__.if_stmt.__module__.startswith("tensorflow")
        assert not without.ag__.if_stmt.__module__.startswith("tensorflow")
        if hasattr(without.f, "autograph_info__") != (converted is not original.f):
            print(f"{source}: only one of aglens and TensorFlow refuses it")
        yield compare(f"{source}, {style}, with TensorFlow", expected, results(with_tensorflow))
        yield compare(f"{source}, {style}, without TensorFlow", expected, results(without))


def judge_golden_files(tf):
    for style in STYLES:
        yield judge_tensors(tf, style)
        for source in GOLDEN / "hard_kinds.py", GOLDEN / "old_style.py", GOLDEN / "wide.py":
            exported = load(export(source, ".", "--style", style))
            yield compare(source.name, sound_results(load(source)), results(exported))


def judge_on_tensorflow(*sources):
    import tensorflow as tf

    if not sources:
        yield from judge_golden_files(tf)
        sources = [Path(f"program{seed}.py").resolve() for seed in range(PROGRAMS)]
        for seed, source in enumerate(sources):
            source.write_text(Program(seed).text())
    for source in sources:
        yield from judge_program(tf, Path(source))


if __name__ == "__main__":
    mode, *arguments = sys.argv[2:]
    if mode == "python":
        counts = judge_stages(Path(arguments[0]), *arguments[1:])
    else:
        counts = judge_on_tensorflow(*arguments)
    print(f"compared {sum(counts)}")
