"""Turns the calls, lines and returns of one trace or one eager call into its steps."""

import ast
import traceback
import types
from dataclasses import dataclass, field
from typing import Any, Optional

from tensorflow.python.framework import ops

from .blocks import Blocks
from .contents import contents_of, without_strings
from .peeking import UNKNOWN
from .steps import Loop, Scope, Step, Steps, is_trial
from .syntax import Outline
from .variables import RETURNED, Variables

STATEMENTS = {ast.If: "if", ast.For: "for", ast.While: "while"}


@dataclass
class Statement:
    """An `if`, a loop or a guard whose operator is running, or a loop of plain Python."""

    heading: Step
    graph: Any
    loop: Optional[Loop]
    # For plain Python: the last line of its body, and whether it is between iterations.
    last_line: int = 0
    is_at_heading: bool = True
    # Whether the iteration that is under way is not followed.
    is_passing: bool = False


@dataclass(eq=False)
class Visit:
    """The frame of a call, or of a branch or a loop body of converted code."""

    walk: "Walk"
    caller: Optional["Visit"]
    # Those of its call, from the call's own to this one.
    frames: list[types.FrameType]
    scope: Scope
    outline: Outline
    blocks: Optional[Blocks]
    variables: Variables
    graph: Any
    line: int
    statements: list[Statement] = field(default_factory=list)


class Walk:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        # The step that is under way, and its frame.
        self.step: Optional[Step] = None
        self._visit: Optional[Visit] = None
        self._is_unwinding = False
        self._credited: Optional[Step] = None

    def enter_library(self, graph: Any) -> None:
        """No code of the user's is running. `graph` is None if it has yet to be made."""
        self._close()
        if not self.steps.is_eager:
            self.step = self._credited = self.steps.add(None, kind="library")
            if graph is not None:
                self.steps.credit(self.step, graph, graph.version)

    def enter_call(self, visit: Visit) -> None:
        self._close(is_complete=False)
        self.steps.note_call()
        self._open(visit, "call")

    def leave_call(self, visit: Visit, value: Any) -> None:
        self._close(returned=UNKNOWN if self._is_unwinding else value)
        while visit.statements:
            self._end(visit)
        if visit.caller and not self._is_unwinding:
            self._open(visit.caller, "resume")
        elif not self._is_unwinding:
            self.enter_library(ops.get_default_graph())

    def reach(self, visit: Visit, number: int) -> None:
        guard = visit.blocks and visit.blocks.guards.get(number)
        line = visit.blocks.lines.get(number) if visit.blocks else number
        if line is None:
            return
        line = visit.outline.first_line(guard.line if guard else line)
        is_same = self._visit is visit and line == visit.line and not guard
        if self.step and is_same and self.step.fields["kind"] != "end":
            return self._note_generated(visit, self.step, number)
        statement = visit.outline.statement_at(line)
        # Python comes back to a `with` as it leaves the block.
        if isinstance(statement, ast.With) and line < visit.line <= (statement.end_lineno or 0):
            return
        if not visit.blocks and not self._pass_loops(visit, line):
            return
        self._close()
        visit.line = line
        step = self._open(visit, "guard" if guard else "line", number)
        if guard:
            step.fields["flag"] = guard.flag
        elif not visit.blocks and isinstance(statement, (ast.If, ast.For, ast.While)):
            step.fields["statement"] = STATEMENTS[type(statement)]
            if not isinstance(statement, ast.If) and statement.body[0].lineno > line:
                loop, last = self.steps.begin_loop(step), statement.body[-1].end_lineno or 0
                visit.statements.append(Statement(step, ops.get_default_graph(), loop, last))

    def fail(self, visit: Visit, error: BaseException) -> None:
        """An exception has come to a frame."""
        if not self._is_unwinding:
            step = self.step if self.step and self._visit is visit else self._resume(visit)
            step.fields["raised"] = type(error).__name__
            self._close(is_complete=False)
            self._is_unwinding = True

    def begin_statement(self, visit: Visit, word: str, length: int) -> None:
        heading = self.step if self.step and self._visit is visit else self._resume(visit)
        heading.fields.update(statement=word)
        loop = None if word == "if" else self.steps.begin_loop(heading, length)
        visit.statements.append(Statement(heading, ops.get_default_graph(), loop))

    def note_test(self, visit: Visit, value: Any) -> None:
        """The condition, or what a `for` iterates over."""
        fields = visit.statements[-1].heading.fields
        if "test" not in fields:
            fields["test"] = without_strings(contents_of(value, False, depth=0))

    def enter_block(self, around: Visit, frame: types.FrameType, role: str) -> Optional[Visit]:
        statement = around.statements[-1]
        if (loop := statement.loop) and loop.gap:
            was_passing, statement.is_passing = statement.is_passing, self.steps.passes_over(loop)
            if statement.is_passing:
                self._credit(loop.gap)
                return None
            if was_passing:
                around.variables.forget()
                loop.gap.variables = around.variables.read(around.frames, [], UNKNOWN, "")
        self._close()
        graph = ops.get_default_graph()
        is_graph = graph is not statement.graph
        statement.heading.fields["graph" if is_graph else role] = True
        frames = [*around.frames, frame]
        visit = Visit(**{**vars(around), "caller": around, "frames": frames, "statements": []})
        visit.graph = graph
        is_new_trial = is_graph and is_trial(graph) and not is_trial(statement.graph)
        if statement.loop:
            self._iterate(visit, statement.loop, graph=is_graph, trial=is_new_trial)
        elif is_graph:
            is_guard = statement.heading.fields["kind"] == "guard"
            visit.scope = Scope(
                around.scope, {"kind": "guarded" if is_guard else role, "line": around.line}
            )
            visit.scope.calls = around.scope.calls
            if role == "else" and not is_guard:
                self._open(visit, "else")
        return visit

    def catch_up(
        self, around: Visit, frame: types.FrameType, error: BaseException
    ) -> Optional[Visit]:
        """The iteration that was being passed over has raised an exception."""
        if loop := around.statements[-1].loop:
            loop.count, loop.length, loop.is_cut = loop.count - 1, 0, False
        visit, number = self.enter_block(around, frame, "body"), frame.f_lineno
        if visit is None or visit.blocks is None:
            return None
        self._close()
        # The branches and the loops inside have already ended, but their frames are still there.
        for inner, line in traceback.walk_tb(error.__traceback__):
            code = inner.f_code
            if inner is not frame and code.co_filename == frame.f_code.co_filename:
                if (code.co_name, code.co_firstlineno) not in visit.blocks.roles:
                    break
                visit.frames.append(inner)
                number = line
        self.reach(visit, number)
        return visit

    def leave_block(self, visit: Visit) -> None:
        self._close()
        if visit.caller and visit.caller.statements:
            self._credit(visit.caller.statements[-1].heading)

    def end_statement(self, visit: Visit) -> None:
        if visit.statements[-1].is_passing:
            visit.variables.forget()
        fields = self._end(visit).heading.fields
        if fields.get("graph") and not self._is_unwinding:
            self._close()
            end = self._open(visit, "end")
            end.fields.update({key: fields.get(key) for key in ("statement", "flag")})
            end.fields["last_line"] = getattr(
                visit.outline.statement_at(visit.line), "end_lineno", 0
            )

    def add_graph(self, graph: Any) -> None:
        """Until a step begins in it, its ops are those of the step that made it."""
        if self._credited:
            self.steps.credit(self._credited, graph, 0, is_entered=False)

    def finish(self) -> None:
        self._close(is_complete=False)
        self.steps.finish()

    def _pass_loops(self, visit: Visit, line: int) -> bool:
        """Follows the loops of plain Python. False if the line only leads to another iteration."""
        while visit.statements and not (
            visit.statements[-1].heading.fields["line"] <= line <= visit.statements[-1].last_line
        ):
            self._close()
            visit.scope = self._end(visit).heading.scope or visit.scope
        statement = visit.statements[-1] if visit.statements else None
        if statement is None or statement.loop is None:
            return True
        if line == statement.heading.fields["line"]:
            self._close()
            self._credit(statement.heading)
            visit.scope, visit.line = statement.heading.scope or visit.scope, line
            statement.is_at_heading = True
            return False
        if statement.is_at_heading:
            self._close()
            self._iterate(visit, statement.loop)
            statement.is_at_heading = False
        return True

    def _iterate(self, visit: Visit, loop: Loop, **flags: bool) -> None:
        self.steps.iterate(loop)
        fields = {"kind": "iteration", "line": visit.line, "number": loop.count}
        visit.scope = Scope(visit.scope, {**fields, **{key: True for key in flags if flags[key]}})
        self._open(visit, "iteration")

    def _end(self, visit: Visit) -> Statement:
        statement = visit.statements.pop()
        if statement.loop:
            self.steps.end_loop(statement.loop)
        return statement

    def _resume(self, visit: Visit) -> Step:
        self._close()
        return self._open(visit, "resume")

    def _open(self, visit: Visit, kind: str, number: int = 0) -> Step:
        self.step, self._visit = self.steps.add(visit.scope, kind=kind, line=visit.line), visit
        self._is_unwinding = False
        if (last := visit.outline.last_line(visit.line)) > visit.line:
            self.step.fields["last_line"] = last
        self._note_generated(visit, self.step, number or visit.frames[-1].f_lineno)
        self._credit(self.step)
        return self.step

    def _note_generated(self, visit: Visit, step: Step, number: int) -> None:
        if visit.blocks:
            step.fields["generated"] = number

    def _credit(self, step: Step) -> None:
        if not self.steps.is_eager:
            self._credited, graph = step, ops.get_default_graph()
            self.steps.credit(step, graph, graph.version)

    def _close(self, is_complete: bool = True, returned: Any = UNKNOWN) -> None:
        """A line is not complete while a call that it has made is under way."""
        step, visit, self.step, self._visit = self.step, self._visit, None, None
        if step is None or visit is None:
            return
        kind, line = step.fields["kind"], step.fields["line"]
        is_own = kind in ("line", "resume") and "statement" not in step.fields
        uses = visit.outline.uses_at(line) if kind not in ("call", "guard") else []
        is_return = is_complete and (
            visit.scope.call.fields["name"] == "<lambda>"
            or (is_own and visit.outline.returns_at(line))
        )
        target = visit.blocks.targets.get(step.fields["generated"], "") if visit.blocks else ""
        if visit.blocks and target:
            returned = UNKNOWN
        step.variables = visit.variables.read(
            visit.frames, uses, returned if is_return else UNKNOWN, target if is_return else ""
        )
        if is_complete and (is_own or kind == "iteration"):
            written = (use.place for use in uses if use.role in ("write", "update"))
            texts = [place.steps[-1].text if place.steps else place.name for place in written]
            step.fields["made"] = [text for text in (*texts, RETURNED) if text in step.variables]
