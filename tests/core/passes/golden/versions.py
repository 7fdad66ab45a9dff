"""What other versions of TensorFlow and Python convert or print in another way."""


def tuples(pairs, rest):
    first, (second, *others) = pairs
    for key, value in pairs:
        first = [a + b for a, b in rest] if key else value[1, 2]
    return first[(*others, 1)], second


def lambdas(x):
    return (lambda: x)() and not (lambda y=1: y)()


def fields(x, table):
    print(f"{table['key']!r:>{x}} and {x = }")
    print(f"""{table["it's"]} {f'{x:.2f}'}""")
    print(f"it's {x}\n{table.get('a', 'b')}", f"{ {1: 2}[x]}")
    return f'"{x if x == 2 else 1}"' if x else f"{x:'^9}"


def assignment_in_default(x=(w := 1)):
    return x


def whole_test(x):
    if y := x + 1:
        return y
    return 0


def nested_assignment(x):
    total = (y := x * 2) + y
    while (x := x - 1) > 0:
        total += x
    return total


def assignment_in_comprehension(xs):
    return [y for x in xs if (y := x + 1) > 2]
