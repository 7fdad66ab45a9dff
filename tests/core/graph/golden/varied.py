"""Traces varied functions, and prints the ops of each as TensorFlow itself has them.

Names, types, inputs and nesting come from the GraphDef, and lines from `op.traceback`.
"""

import json
import os

import parts
import tensorflow as tf

total = tf.Variable(0.0, name="total")
table = tf.range(200.0)
scale = parts.Scale()
dense = tf.keras.layers.Dense(2)
dense.build([1, 3])


def straight(x):
    y = x * 2 + 1
    return tf.reduce_sum(
        tf.tanh(y),
        axis=0,
    )


def branch(x):
    if x[0] > 0:
        x = x + 1
    else:
        x = -x
        x = tf.exp(x)
    return x


def nested_branches(x):
    if x[0] > 0:
        if x[1] > 0:
            x = x * 2
    elif x[2] > 0:
        x = x * 3
    return x


def early_return(x):
    if tf.reduce_sum(x) < 0:
        return tf.zeros_like(x)
    y = tf.sqrt(x)
    return y


def while_loop(x):
    while tf.reduce_sum(x) < 100:
        x = x * 2
    return x


def range_loop(x):
    for i in tf.range(4):
        x = x + tf.cast(i, tf.float32)
    return x


def loop_with_jumps(x):
    found = 0.0
    for item in x:
        if item < 0:
            continue
        if item > 9:
            break
        found += item
    return found


def nested_loops(x):
    for i in tf.range(2):
        for j in tf.range(i):
            if i > j:
                x = x - 1
    return x


def unrolled(x):
    for power in range(6):
        x = x * power
        x = tf.sin(x)
    return [x + n for n in range(3)]


def branch_in_unrolled(x):
    for n in range(2):
        if x[n] > 0:
            x = parts.clip(x, 1.0)
    return x


def across_files(x):
    y = parts.halve_until_small(x)
    return parts.clip(y, 3.0)


def calls_a_graph(x):
    return parts.square(x) + parts.square(x + 1)


def with_state(x):
    if x[0] > 0:
        total.assign_add(x[0])
    total.assign(total * 0.5)
    return total + table[3]


def module_call(x):
    return scale(scale(x))


def keras_layer(x):
    return dense(x[None])


def gradient_of_control_flow(x):
    with tf.GradientTape() as tape:
        y = scale(x)
        for _ in tf.range(3):
            if y[0] > 0:
                y = y * y
    return tape.gradient(y, scale.factor)


def switch(x):
    index = tf.cast(x[0], tf.int32)
    return tf.switch_case(index, [lambda: x + 1, lambda: x * 2, lambda: parts.clip(x, 1.0)])


def expressions(x):
    wanted = x[0] > 0 and not x[1] > 0
    return x if wanted else tf.constant([1.0, 2.0, 3.0])


def tensor_array(x):
    items = tf.TensorArray(tf.float32, size=3)
    for i in tf.range(3):
        items = items.write(i, x[i] ** 2)
    return tf.map_fn(lambda item: item + 1, items.stack())


def recursion(x, depth=3):
    def inner(y):
        tf.print("depth", depth)
        return y + depth

    return x if depth == 0 else recursion(inner(x), depth - 1)


def long_unrolled(x):
    # Most iterations are passed over. In some, the same line makes the same op by way of a call.
    for n in range(70):
        x = x * x
        x = x * x
        x = [tf.square, tf.negative][n % 2](x)
        if n % 9 == 8 and n > 30:
            x = x * x
    for function in ([tf.square] * 40 + [squared]) * 2:
        x = function(x)
    return x


def squared(x):
    return tf.square(x)


@tf.autograph.experimental.do_not_convert
def idle_at_first(x, n):
    if n < 600:
        return x
    if n % 2:
        return x * x
    return x * x


def ops_of_a_hot_helper(x):
    for n in range(615):
        x = idle_at_first(x, n)
        x = -x
    return x


@tf.function
def exhausts_the_helper(x):
    for _ in range(1500):
        idle_at_first(x, 0)
    return x


def ops_of_a_helper_that_was_let_go(x):
    x = exhausts_the_helper(x)
    for n in range(600, 640):
        x = idle_at_first(x, n)
    return x


FUNCTIONS = [
    *(straight, branch, nested_branches, early_return, while_loop, range_loop, loop_with_jumps),
    *(nested_loops, unrolled, branch_in_unrolled, across_files, calls_a_graph, with_state),
    *(module_call, keras_layer, gradient_of_control_flow, switch, expressions, tensor_array),
    *(recursion, long_unrolled, ops_of_a_hot_helper, ops_of_a_helper_that_was_let_go),
]
OURS = {os.path.abspath(__file__), os.path.abspath(parts.__file__)}
HOLDERS = {"If", "While", "Case", "StatelessIf", "StatelessWhile", "StatelessCase"}


def rows_of(graph, parent):
    for node in graph.as_graph_def().node:
        stack = getattr(graph.get_operation_by_name(node.name), "traceback", None) or []
        frames = [frame for frame in stack if os.path.abspath(frame.filename) in OURS]
        data = [name for name in node.input if not name.startswith("^")]
        yield {
            "name": node.name,
            "type": node.op,
            "inputs": [name if ":" in name else name + ":0" for name in data],
            "control_inputs": sorted(name[1:] for name in node.input if name not in data),
            "file": os.path.abspath(frames[-1].filename) if frames else None,
            "line": frames[-1].lineno if frames else None,
            "parent": parent,
        }
        for attribute in node.attr.values() if node.op in HOLDERS else ():
            for body in filter(lambda each: each.name, [attribute.func, *attribute.list.func]):
                yield from rows_of(graph._functions[body.name].graph, node.name)


graphs = {}
for function in FUNCTIONS:
    concrete = tf.function(function).get_concrete_function(tf.TensorSpec([3]))
    graphs[function.__name__] = list(rows_of(concrete.graph, None))
print(json.dumps(graphs))
