import pathlib


def read_limit():
    return int(pathlib.Path(__file__).with_name("limit.txt").read_text())


def at_most(x, limit):
    if x > limit:
        x = limit
    return x
