"""AutoGraph's operators for Python values, without TensorFlow.

Converted code reaches these as `ag__`. TensorFlow's own operators first ask whether their
argument is a tensor, and build a graph if it is; each docstring says which. Otherwise they do
what is here.
"""

import contextlib
import enum
import functools
import sys
import types

# An exported module holds this text, and its own globals may hide any builtin.
from builtins import (  # noqa: UP029
    AssertionError,
    AttributeError,
    KeyError,
    NameError,
    UnboundLocalError,
    ValueError,
    bool,
    dict,
    enumerate,
    eval,
    globals,
    int,
    isinstance,
    len,
    list,
    locals,
    object,
    print,
    str,
    super,
    tuple,
)
from collections.abc import Iterable, Iterator
from typing import Any, Callable, NamedTuple, NoReturn, Optional

Thunk = Callable[[], Any]
Setter = Callable[[tuple[Any, ...]], None]


# Control flow. A graph must know which variables a block changes, so each statement comes with
# functions that get and set them, and with their names. Python needs none of that: the blocks
# write to the variables themselves, through `nonlocal`.


def if_stmt(
    cond: Any,
    body: Thunk,
    orelse: Thunk,
    get_state: Thunk,
    set_state: Setter,
    symbol_names: tuple[str, ...],
    nouts: int,
) -> None:
    """`if`. On a tensor, both branches are traced for a `tf.cond` with `nouts` outputs."""
    if cond:
        body()
    else:
        orelse()


def while_stmt(
    test: Thunk,
    body: Thunk,
    get_state: Thunk,
    set_state: Setter,
    symbol_names: tuple[str, ...],
    opts: dict[str, Any],
) -> None:
    """`while`. If the first test is a tensor, the body is traced once for `tf.while_loop`."""
    while test():
        body()


def for_stmt(
    iter_: Iterable[Any],
    extra_test: Optional[Thunk],
    body: Callable[[Any], None],
    get_state: Thunk,
    set_state: Setter,
    symbol_names: tuple[str, ...],
    opts: dict[str, Any],
) -> None:
    """`for`. Over a tensor or a dataset, the body is traced once for `tf.while_loop`.

    `extra_test` is all that is left of `break` and `return`. It is asked before each element is
    taken, so that an iterator loses none.
    """
    if extra_test is not None and not extra_test():
        return
    for element in iter_:
        body(element)
        if extra_test is not None and not extra_test():
            break


def assert_stmt(test: Any, message: Thunk) -> None:
    """`assert`. On a tensor, `tf.Assert`."""
    if __debug__ and not test:
        raise AssertionError(message())


# Expressions. An operand that Python might skip arrives as a lambda.


def if_exp(cond: Any, if_true: Thunk, if_false: Thunk, expr_repr: str) -> Any:
    """`a if cond else b`. On a tensor, `tf.cond`."""
    return if_true() if cond else if_false()


def and_(a: Thunk, b: Thunk) -> Any:
    """`and`. On a tensor, `tf.cond`, so that `b` still runs only when it is needed."""
    return a() and b()


def or_(a: Thunk, b: Thunk) -> Any:
    """`or`. On a tensor, `tf.cond`."""
    return a() or b()


def not_(a: Any) -> bool:
    """`not`. On a tensor, `tf.logical_not`."""
    return not a


def eq(a: Any, b: Any) -> Any:
    """`==`. On a tensor, `tf.equal`."""
    return a == b


def not_eq(a: Any, b: Any) -> bool:
    """`!=`, as the opposite of `==`: a class's own `__ne__` is never asked."""
    return not_(eq(a, b))


# Variables. A getter must be able to read each variable of its state, so one that has no value
# holds a marker instead, and every read by the user's code checks for it.


class Undefined:
    """The value of a variable that has none."""

    __slots__ = ("symbol_name",)

    def __init__(self, symbol_name: str) -> None:
        self.symbol_name = symbol_name

    def read(self) -> NoReturn:
        raise UnboundLocalError(f"'{self.symbol_name}' is used before assignment")

    def __repr__(self) -> str:
        return self.symbol_name

    # State such as `a.b` or `a[0]` is undefined when `a` is.
    def __getattr__(self, name: str) -> "Undefined":
        return self

    def __getitem__(self, key: Any) -> "Undefined":
        return self


class UndefinedReturnValue:
    """The result of a function that has not returned yet."""


def ld(value: Any) -> Any:
    """Reads a variable."""
    if isinstance(value, Undefined):
        value.read()
    return value


def ldu(load: Thunk, name: str) -> Any:
    """Reads state such as `a.b` or `a[0]`, which may not exist yet."""
    try:
        return load()
    except (KeyError, AttributeError, NameError):
        return Undefined(name)


# Functions and calls.


class Feature(enum.Enum):
    """The optional parts of a conversion."""

    ALL = "ALL"
    ASSERT_STATEMENTS = "ASSERT_STATEMENTS"
    AUTO_CONTROL_DEPS = "AUTO_CONTROL_DEPS"
    BUILTIN_FUNCTIONS = "BUILTIN_FUNCTIONS"
    EQUALITY_OPERATORS = "EQUALITY_OPERATORS"
    LISTS = "LISTS"
    NAME_SCOPES = "NAME_SCOPES"


class ConversionOptions(NamedTuple):
    """How TensorFlow would convert the functions that converted code calls."""

    recursive: bool = False
    user_requested: bool = False
    internal_convert_user_code: bool = True
    optional_features: Any = Feature.ALL


STD = ConversionOptions(recursive=True, optional_features=())


class FunctionScope:
    """Surrounds a converted function's body, and carries the options to each call in it."""

    def __init__(self, function_name: str, scope_name: str, options: ConversionOptions) -> None:
        self.name = scope_name
        self.options = options

    def __enter__(self) -> "FunctionScope":
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def ret(self, value: Any, did_return: Any) -> Any:
        """The function's one `return`."""
        return None if isinstance(value, UndefinedReturnValue) else value


def with_function_scope(
    thunk: Callable[[FunctionScope], Any], scope_name: str, options: ConversionOptions
) -> Any:
    """The scope of a lambda, which cannot hold a `with`."""
    with FunctionScope("lambda_", scope_name, options) as scope:
        return thunk(scope)


def autograph_artifact(entity: Any) -> Any:
    """Marks a function as converted, so that calling it does not convert it again."""
    function: Any = entity.__func__ if isinstance(entity, types.MethodType) else entity
    function.autograph_info__ = None
    return entity


def executing_eagerly() -> bool:
    """Not an operator. Some exported functions ask it, to run as written outside a graph."""
    return True


def converted_call(
    f: Any, args: tuple[Any, ...], kwargs: Optional[dict[str, Any]], scope: FunctionScope
) -> Any:
    """A call. TensorFlow first converts `f` if it is user code; here it runs as it stands.

    TensorFlow also swaps builtins such as `len` and `range` for versions that accept tensors.
    """
    kwargs = kwargs or {}
    if isinstance(f, functools.partial):
        return converted_call(f.func, f.args + args, {**f.keywords, **kwargs}, scope)
    if f is enumerate:
        f = _enumerate
    elif f is print:
        f = _print
    elif f is eval or f is globals or f is locals or (f is super and not args):
        return _call_in_frame(f, args, scope)
    return f(*args, **kwargs)


def _enumerate(s: Iterable[Any], start: int = 0) -> Any:
    """TensorFlow's version names its first parameter `s`, so `iterable=` is an error."""
    return enumerate(s, start)


def _print(*objects: Any, **kwargs: Any) -> None:
    """On a tensor, `tf.print`."""
    unknown = kwargs.keys() - {"sep", "end", "file", "flush"}
    if unknown:
        raise ValueError(f"invalid keyword arguments: {tuple(unknown)}")
    print(*objects, **kwargs)


def _call_in_frame(f: Any, args: tuple[Any, ...], scope: FunctionScope) -> Any:
    """These builtins look at their caller, which has become `converted_call`."""
    frames = list(_frames_in(scope))
    if f is super:
        method = frames[-1]
        return f(method.f_locals["__class__"], method.f_locals[method.f_code.co_varnames[0]])
    # In a branch or a loop, this is the frame of that block: it has only the variables it uses.
    block = frames[0]
    if f is eval:
        return f(*args, *(None, block.f_globals, block.f_locals)[len(args) :])
    return block.f_globals if f is globals else block.f_locals


def _frames_in(scope: FunctionScope) -> Iterator[types.FrameType]:
    """The running parts of a converted function, innermost first."""
    frame: Optional[types.FrameType] = sys._getframe()
    while frame is not None:
        if frame.f_locals.get(scope.name) is scope:
            yield frame
        frame = frame.f_back


# Lists, with the LISTS feature. A list in a graph cannot change in place, so each operator
# gives the list back, and the converted code assigns it.


class ListPopOpts(NamedTuple):
    element_dtype: Any
    element_shape: Any


class ListStackOpts(NamedTuple):
    element_dtype: Any
    original_call: Callable[[Any], Any]


class GetItemOpts(NamedTuple):
    element_dtype: Any


def new_list(elements: Iterable[Any] = ()) -> list[Any]:
    """`[a, b]`. For `[]`, TensorFlow makes a list of tensors instead."""
    return list(elements)


def list_append(list_: Any, element: Any) -> Any:
    """`list_.append(element)`."""
    list_.append(element)
    return list_


def list_pop(list_: Any, index: Any, opts: ListPopOpts) -> tuple[Any, Any]:
    """`list_.pop(index)`, which gives the list and the element."""
    return list_, list_.pop() if index is None else list_.pop(index)


def list_stack(list_: Any, opts: ListStackOpts) -> Any:
    """`tf.stack(list_)`, or any other call of something named `stack`."""
    return opts.original_call(list_)


def get_item(target: Any, key: Any, opts: GetItemOpts) -> Any:
    """`target[key]`."""
    return target[key]


def set_item(target: Any, key: Any, value: Any) -> Any:
    """`target[key] = value`."""
    target[key] = value
    return target


# Side-effect guards, from TensorFlow 1. Python already runs statements in order.


def _control_dependency_on_returns(result: Any) -> contextlib.AbstractContextManager[None]:
    """In a graph, ops made inside the `with` wait for `result`."""
    return contextlib.nullcontext()


def _alias_tensors(*values: Any) -> Any:
    """In a graph, `tf.identity` of each tensor: a new op for a control dependency to hold."""
    return values if values[1:] else values[0]


utils = types.SimpleNamespace(
    control_dependency_on_returns=_control_dependency_on_returns, alias_tensors=_alias_tensors
)
