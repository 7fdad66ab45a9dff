"""Gives each event of the user's frames to the walk that it belongs to."""

import inspect
import sys
import threading
import types
from typing import Any, Callable, Optional

from tensorflow.python.framework import ops

from .following import Follower
from .log import Log
from .sources import Site, Sources
from .steps import Scope
from .trace import Trace
from .variables import Variables
from .walk import Visit, Walk

# Code that runs very often is followed until it has had this many events in a row without an op.
IDLE_EVENTS = 500


class _EagerCalls(threading.local):
    def __init__(self) -> None:
        # One for each `tf.function` that is running eagerly; None if its steps are not wanted.
        self.walks: list[Optional[Walk]] = []


class _PassedLoop:
    """A loop whose last iteration was passed over, so that the next needs only to be counted."""

    def __init__(
        self, body: types.CodeType, looping: Visit, repeat: Callable[[types.FrameType], None]
    ) -> None:
        self.body = body
        self._steps = looping.walk.steps
        self._frame = looping.frames[-1]
        self._statements = looping.statements
        self._statement = looping.statements[-1]
        self._repeat = repeat

    def takes(self, frame: types.FrameType) -> bool:
        statement = self._statement
        is_next = self._statements and self._statements[-1] is statement and statement.is_passing
        if not is_next or statement.loop is None or _outer_frame_of(frame) is not self._frame:
            return False
        if not self._steps.passes_over(statement.loop):
            return False
        self._repeat(frame)
        return True


class Stepping:
    """It hears the events first, and passes them on to `follower`."""

    def __init__(
        self, log: Log, sources: Sources, current: Callable[[], Optional[Trace]], follower: Follower
    ) -> None:
        self.eager = _EagerCalls()
        self.begin_statement = log.guarded(self._begin_statement)
        self._log = log
        self._sources = sources
        self._current = current
        self._follower = follower
        # With each, the trace or the eager walk during which its frame began.
        self._visits: dict[int, tuple[Visit, object]] = {}
        self._idle = (0, 0)
        self._passed: Optional[_PassedLoop] = None
        self._note_entry = log.guarded(self._enter)
        self._note_line = log.guarded(self._reach)
        self._note_return = log.guarded(self._leave)
        self._note_failure = log.guarded(self._fail)

    # These three guard the follower themselves, since `Log.guarded` would add a call to each event.
    def enter(self, frame: types.FrameType) -> Any:
        try:
            if not self._log.is_open:
                return True
            passed = self._passed
            if passed and passed.body is frame.f_code and passed.takes(frame):
                return True
            looping = self._note_entry(frame)
            if not self._follower.enter(frame):
                return self._is_still_wanted(ops.get_default_graph().version)
            if looping and (repeat := self._follower.repeater(frame)):
                self._passed = _PassedLoop(frame.f_code, looping, repeat)
            return True
        except Exception as error:
            return self._log.note_fault(error)

    def reach(self, frame: types.FrameType, line: int) -> Any:
        if id(frame) in self._visits:
            self._note_line(frame, line)
        try:
            return self._follower.reach(frame, line) or self._is_still_wanted(
                self._follower.version
            )
        except Exception as error:
            return self._log.note_fault(error)

    def leave(self, frame: types.FrameType, value: Any) -> None:
        try:
            self._follower.leave(frame)
        except Exception as error:
            self._log.note_fault(error)
        if id(frame) in self._visits:
            self._note_return(frame, value)

    def fail(self, frame: types.FrameType, error: BaseException) -> None:
        # Only generated code has iterations that are passed over.
        matters = id(frame) in self._visits or frame.f_code.co_filename in self._sources.generated
        if matters and not isinstance(error, (StopIteration, GeneratorExit)):
            self._note_failure(frame, error)

    def walk_during(self, trace: Trace) -> Optional[Walk]:
        """That of the innermost frame that is followed, if that began during the trace."""
        visit, owner = self._around(sys._getframe())
        return visit.walk if visit and owner is trace else None

    def forget(self, walk: Walk) -> None:
        self._idle, self._passed = (0, 0), None
        for key, (visit, _) in list(self._visits.items()):
            if visit.walk is walk:
                self._visits.pop(key, None)

    def _owner(self) -> tuple[object, Optional[Walk]]:
        if trace := self._current():
            return trace, trace.walk
        walk = self.eager.walks[-1] if self.eager.walks else None
        return walk, None if walk and walk.steps.is_exhausted else walk

    def _around(self, frame: Optional[types.FrameType]) -> tuple[Optional[Visit], object]:
        while frame and id(frame) not in self._visits:
            frame = frame.f_back
        return self._visits[id(frame)] if frame else (None, None)

    def _enter(self, frame: types.FrameType) -> Optional[Visit]:
        """If the frame is an iteration that is passed over, gives the visit that runs the loop."""
        owner, walk = self._owner()
        if walk is None and not self._visits:
            return None
        code = frame.f_code
        generated = self._sources.generated.get(code.co_filename)
        role = (
            generated.blocks.roles.get((code.co_name, code.co_firstlineno)) if generated else None
        )
        if role == "":
            return None
        around, its_owner = self._around(frame.f_back)
        if role:
            # tf.data traces the body of a loop over a dataset as a function of its own.
            if around and around.statements and _runs_block(around, frame):
                self._add(frame, around.walk.enter_block(around, frame, role), owner)
                return around if _is_passing(around) else None
            return None
        if around and its_owner is owner:
            walk = None if _is_passing(around) else around.walk
        elif walk and walk.steps.thread != threading.get_ident():  # It is a replica's thread.
            around, its_owner = self._around(sys._current_frames().get(walk.steps.thread))
        if walk and (visit := self._visit_of(frame, walk, around if its_owner is owner else None)):
            self._add(frame, visit, owner)
            walk.enter_call(visit)
        return None

    def _add(self, frame: types.FrameType, visit: Optional[Visit], owner: object) -> None:
        if visit:
            self._visits[id(frame)] = visit, owner

    def _visit_of(
        self, frame: types.FrameType, walk: Walk, caller: Optional[Visit]
    ) -> Optional[Visit]:
        code = frame.f_code
        generated = self._sources.generated.get(code.co_filename)
        # In converted code, such a lambda cannot be told from those that conversion made.
        is_inner_lambda = code.co_name == "<lambda>" and code.co_flags & inspect.CO_NESTED
        if is_inner_lambda and caller and not generated:
            return None
        name, site = self._definition_of(code)
        if site is None:
            return None
        fields = {"kind": "call", "name": name, "site": site, "line": caller.line if caller else 0}
        calls = caller.scope.calls if caller else walk.steps.calls
        calls[site, fields["line"]] += 1
        fields["number"] = calls[site, fields["line"]]
        if generated:
            fields["conversion"] = generated.conversion
        outline = self._sources.outline(site[0])
        names = None
        if generated:
            names = frozenset(generated.written.co_varnames) | outline.names_in(site[1])
        variables = Variables(self._sources.files, names, walk.steps.is_eager)
        graph = ops.get_default_graph()
        # A conditional expression, `tf.cond` or `tf.map_fn` has a graph of its own for the call.
        fields.update({"graph": True} if caller and graph is not caller.graph else {})
        scope = Scope(caller.scope if caller else None, fields)
        blocks = generated.blocks if generated else None
        return Visit(walk, caller, [frame], scope, outline, blocks, variables, graph, site[1])

    def _definition_of(self, code: types.CodeType) -> tuple[str, Optional[Site]]:
        generated = self._sources.generated.get(code.co_filename)
        if generated and code is not generated.code:
            line = generated.blocks.functions.get((code.co_name, code.co_firstlineno), 0)
            name, line = self._sources.outline(generated.file).function_at(line) or ("", 0)
            return name, (generated.file, line) if line else None
        function = self._sources.function(code)
        return ("", None) if function is None else self._sources.definitions[function]

    def _reach(self, frame: types.FrameType, line: int) -> None:
        visit = self._visits[id(frame)][0]
        visit.walk.reach(visit, line)
        if visit.walk.steps.is_exhausted:
            self.forget(visit.walk)

    def _leave(self, frame: types.FrameType, value: Any) -> None:
        visit = self._visits.pop(id(frame))[0]
        self._passed = None
        if len(visit.frames) > 1:
            visit.walk.leave_block(visit)
        else:
            visit.walk.leave_call(visit, value)

    def _fail(self, frame: types.FrameType, error: BaseException) -> None:
        visit, owner = self._around(frame)
        if visit and visit.frames[-1] is not frame:
            is_passed = _is_passing(visit) and _runs_block(visit, frame)
            visit = visit.walk.catch_up(visit, frame, error) if is_passed else None
            self._add(frame, visit, owner)
        if visit:
            visit.walk.fail(visit, error)

    def _begin_statement(self, frame: types.FrameType, word: str, length: int) -> Optional[Visit]:
        visit = self._visits.get(id(frame), (None,))[0]
        if visit:
            visit.walk.begin_statement(visit, word, length)
        return visit

    def _is_still_wanted(self, version: int) -> bool:
        """The follower has had enough of some code, which costs little beside ops being made."""
        idle = self._idle[1] + 1 if version == self._idle[0] else 0
        if not self._passed or idle >= IDLE_EVENTS:
            walk = self._owner()[1]
            if walk is None:
                return False
            if idle >= IDLE_EVENTS:
                walk.steps.cut()
        self._idle = (version, idle)
        return idle < IDLE_EVENTS


def _runs_block(around: Visit, frame: types.FrameType) -> bool:
    """Whether no other frame of that generated file, as of a recursion, lies between the two."""
    is_its_code = id(frame.f_code) in map(id, around.frames[-1].f_code.co_consts)
    return is_its_code and _outer_frame_of(frame) is around.frames[-1]


def _outer_frame_of(frame: types.FrameType) -> Optional[types.FrameType]:
    """The next one of the same file."""
    filename, outer = frame.f_code.co_filename, frame.f_back
    while outer and outer.f_code.co_filename != filename:
        outer = outer.f_back
    return outer


def _is_passing(visit: Visit) -> bool:
    return bool(visit.statements) and visit.statements[-1].is_passing
