"""Code whose readable form is hard to get right. CALLS gives the same before and after."""

import math
import re


class Box:
    pass


def twice(x):
    return 2 * x


def long_strings(name, table):
    plain = "A string that is too long for one line, \\ with \t escapes \x00 and é \U0001f600 " * 2
    joined = (
        "One literal that is far too long for any line, even with no indentation at all, since it "
        "goes on \x01\x02\x03\x04\x05\x06\x07\x01\x02\x03\x04\x05\x06\x07\x01\x02\x03\x04\x05\x06"
        "\x07\x01\x02\x03\x04\x05\x06\x07\x01\x02\x03\x04\x05\x06\x07 and on \u200b and 'on' \"on\""
    )
    raw = b"bytes that go on, \xff\xfe\xfd and on, and on, and on, and on, " b"and on, \xff" * 3
    shown = (
        f"{{braces}} around {name!r:>12} and many more words, which go on well past the end of the "
        f"line {{{{{len(name)}}}}} and {table.get(name, name).upper().strip().center(30)} the end"
    )
    assert name, "A message that is too long to stand on the same line as its test: " + name * 9
    return plain, joined, raw, shown, re.sub("a", "b", name)


def many_variables(flag):
    first_long_variable_name = second_long_variable_name = third_long_variable_name = 0
    fourth_long_variable_name = fifth_long_variable_name = 0
    if flag:  # A comment that fits where it is, but not once it has been moved in by a level.
        if flag > 1:
            # A comment that fits where it is, but not once it has been moved in by several levels.
            first_long_variable_name, second_long_variable_name, third_long_variable_name = 1, 2, 3
            fourth_long_variable_name = fifth_long_variable_name = first_long_variable_name + 3 * 4

    def inner():
        """A docstring that fits where it is, but not once its function has been moved in further.

        Its second paragraph."""

    return [
        first_long_variable_name + second_long_variable_name - third_long_variable_name ** -each
        for each in (fourth_long_variable_name, fifth_long_variable_name)
        if each and each not in (first_long_variable_name, second_long_variable_name)
    ], inner.__doc__


def chain(n):
    if n == 0: return "a"
    if n == 1: return "b"
    if n == 2: return "c"
    if n == 3: return "d"
    if n == 4: return "e"
    if n == 5: return "f"
    if n == 6: return "g"
    if n == 7: return "h"
    if n == 8: return "i"
    if n == 9: return "j"
    if n == 10: return "k"
    if n == 11: return "l"
    if n == 12: return "m"
    if n == 13: return "n"
    if n == 14: return "o"
    if n == 15: return "p"
    if n == 16: return "q"
    if n == 17: return "r"
    return twice(n) and twice(n + 1) and twice(n + 2) or (lambda a, b=n: a + b)(twice(twice(n)))


def unbound(read, *flags):
    def attempt():
        if flags[0]:
            some = both = 1
        else:
            both = 2
        for each in flags[1:]:
            last = each
        gone = 3
        if flags[0]:
            del gone
        if read == "some":
            return [some]
        if read == "last":
            return [last]
        return [gone] if read == "gone" else [both]

    try:
        return attempt()
    except NameError:
        return "unbound"


def calls(xs, order):
    def noted(value):
        order.append(value)
        return value

    def lazy():
        return (noted(x) for x in xs)

    def take(*arguments, **keywords):
        return arguments, keywords

    Box()
    return take(*lazy(), key=noted(0)), take(1, *xs, 2, **{"k": 3}), sorted(order), math.gcd(*xs)


def names(flag):
    if flag:
        flag = 1
    return "flag" in locals()


a_lambda_with_a_name_that_is_so_long_that_it_leaves_no_room_for_the_mark_here = lambda x: x or 7

CALLS = [
    "long_strings('name', {'name': 'other'})",
    "many_variables(0), many_variables(2)",
    "chain(3), chain(17), chain(20)",
    "[unbound(read, *f) for read in ('some', 'last', 'gone', 'both') for f in ([0], [1, 2])]",
    "calls([4, 6], [])",
    "names(1)",
    "a_lambda_with_a_name_that_is_so_long_that_it_leaves_no_room_for_the_mark_here(0)",
]
