#include <algorithm>

#include <fmt/core.h>

#include "opgen/generate/dialects.h"
#include "opgen/generate/docstring.h"
#include "opgen/generate/sections.h"
#include "opgen/model/python_names.h"
#include "text/words.h"

namespace aglens::opgen::eager2018 {
namespace {

void writeDeclarations(Wrapper& out) {
  const Op& op = out.op();
  out.section(Section::Declarations);
  out.verbatim("\n");
  if (op.outputs.size() < 2) return;
  out.step(Rule::NamedTuple);
  out.wrapped(0, fmt::format("_{}_outputs = ", out.function()),
              Code("[$0]", {outputFieldNames(op)}));
  out.lines(0, "$0 = _collections.namedtuple(", {outputTupleName(out)});
  out.wrapped(4, "", Code(R"("$0", _$1_outputs))", {op.name, out.function()}));
  out.verbatim("\n\n");
}

Code parameterList(const Wrapper& out) {
  const Op& op = out.op();
  Code parameters;
  for (const Arg* input : op.inputParameters) parameters.addItem("$0", {*input});
  for (const Attr* attr : op.attrParameters) {
    std::string parameter = attr->parameter;
    if (attr->defaultValue != nullptr) {
      parameter += '=' + defaultOfParameter(out, *attr);
    }
    parameters.addItem("$0", {causedBy(*attr, parameter)});
  }
  parameters.addItem("name=None");
  return parameters;
}

void writeSignature(Wrapper& out) {
  out.section(Section::Signature);
  if (out.op().visibility == Visibility::Visible) {
    Code names;
    for (const Endpoint& endpoint : out.op().endpoints) {
      names.addItem("'$0'", {snakeCase(endpoint.name, out.dialect())});
    }
    out.step(Rule::ExportNames);
    out.lines(0, "@tf_export($0)", {names});
  }
  out.step(Rule::DefineFunction);
  out.lines(0, "def $0($1):", {out.function(), parameterList(out)});
}

void writeGradientCall(Wrapper& out, size_t indent) {
  out.lines(indent, "_execute.record_gradient(");
  out.lines(6, R"("$0", _inputs_flat, _attrs, _result, name))", {out.op().name});
}

void writeGraphGradient(Wrapper& out) {
  Code attrs;
  for (const Attr& attr : out.op().attrs) {
    attrs.addItem(R"py("$0", _op.get_attr("$0"))py", {causedBy(attr, attr.name)});
  }
  out.step(Rule::RecordGradient);
  out.lines(4, "_inputs_flat = _op.inputs");
  if (out.op().attrs.empty()) {
    out.lines(4, "_attrs = None");
  } else {
    out.wrapped(4, "_attrs = (", attrs += ")");
  }
  writeGradientCall(out, 4);
}

void writeGraphBranch(Wrapper& out) {
  const Op& op = out.op();
  out.section(Section::Graph);
  out.step(Rule::TestMode);
  out.lines(2, "_ctx = _context.context()\nif _ctx.in_graph_mode():");
  writeArgumentChecks(out, 4);
  out.step(Rule::AddNode);
  out.lines(4, "_, _, _op = _op_def_lib._apply_op_helper(");
  out.wrapped(8, "", Code(R"("$0", $1)", {op.name, keywordArguments(op)}));
  if (op.outputs.empty()) {
    out.step(Rule::ReturnOperation);
    return out.lines(4, "return _op\n_result = None\nreturn _result\n\n");
  }
  writeNodeOutputs(out, 4, "_op.outputs");
  writeGraphGradient(out);
  writeReturn(out, 4);
}

void writeFastPath(Wrapper& out) {
  const Op& op = out.op();
  out.step(Rule::FastPath);
  out.lines(2, "else:\n  try:\n    _result = _pywrap_tensorflow.TFE_Py_FastPathExecute(");
  out.wrapped(8, "",
              Code(R"(_ctx._handle, _ctx.device_name, "$0", _execute.record_gradient, name, )"
                   "_ctx._post_execution_callbacks$1",
                   {op.name, fastPathArguments(op)}));
  if (op.outputs.size() > 1) out.lines(6, "_result = $0._make(_result)", {outputTupleName(out)});
  out.lines(6, "return _result");

  out.step(Rule::CallFallback);
  out.lines(4, "except _core._FallbackException:\n  return $0_eager_fallback(", {out.function()});
  out.wrapped(10, "", Code("$0)", {fallbackArguments(op)}));

  out.step(Rule::RaiseErrors);
  out.lines(4, R"py(except _core._NotOkStatusException as e:
  if name is not None:
    message = e.message + " name: " + name
  else:
    message = e.message
  _six.raise_from(_core._status_to_exception(e.code, message), None))py");
  out.verbatim("\n\n");
}

void writeFallback(Wrapper& out) {
  out.section(Section::Fallback);
  out.step(Rule::DefineFallback);
  out.lines(0, R"py(def $0_eager_fallback($1):
  r"""This is the slowpath function for Eager mode.
  This is for function $0
  """
  _ctx = _context.context())py",
            {out.function(), parameterList(out)});
  writeEagerExecution(out, "_ctx");
  if (!out.op().outputs.empty()) {
    out.step(Rule::RecordGradient);
    writeGradientCall(out, 2);
  }
  writeReturn(out, 2);
}

void writeFunctions(Wrapper& out) {
  writeDeclarations(out);
  writeSignature(out);
  writeDocstring(out);
  writeGraphBranch(out);
  out.section(Section::FastPath);
  if (out.op().lastRef() == nullptr) {
    writeFastPath(out);
    return writeFallback(out);
  }
  out.lines(2, "else:");
  writeRefRefusal(out, 4);
  // The fallback's body is written without its `def`, and so ends the main function.
  out.verbatim("\n\n");
  out.section(Section::Fallback);
  writeRefRefusal(out, 2);
}

}  // namespace

std::string_view imports() {
  return R"py(import collections as _collections
import six as _six

from tensorflow.python import pywrap_tensorflow as _pywrap_tensorflow
from tensorflow.python.eager import context as _context
from tensorflow.python.eager import core as _core
from tensorflow.python.eager import execute as _execute
from tensorflow.python.framework import dtypes as _dtypes
from tensorflow.python.framework import errors as _errors
from tensorflow.python.framework import tensor_shape as _tensor_shape

from tensorflow.core.framework import op_def_pb2 as _op_def_pb2
# Needed to trigger the call to _set_call_cpp_shape_fn.
from tensorflow.python.framework import common_shapes as _common_shapes
from tensorflow.python.framework import op_def_registry as _op_def_registry
from tensorflow.python.framework import ops as _ops
from tensorflow.python.framework import op_def_library as _op_def_library
from tensorflow.python.util.tf_export import tf_export

)py";
}

const Attr* unsupportedAttr(const Op& op) {
  const auto found = std::ranges::find(op.attrParameters, "list(func)", &Attr::type);
  return found == op.attrParameters.end() ? nullptr : *found;
}

void writeWrapper(Wrapper& out, bool requireShapes) {
  if (const Attr* attr = unsupportedAttr(out.op())) {
    out.section(Section::Signature);
    out.step(Rule::NoDefinition, attr->part);
    out.lines(
        0, "# No definition for $0 since we don't support attrs with type\n# '$1' right now.\n\n",
        {out.function(), attr->type});
  } else {
    writeFunctions(out);
  }
  if (requireShapes) return;
  out.section(Section::Shape);
  out.step(Rule::RegisterShape);
  out.lines(0, "_ops.RegisterShape(\"$0\")(None)\n\n", {out.op().name});
}

std::string opLibrary(const std::vector<const proto::OpDef*>& ops) {
  std::string python = R"py(def _InitOpDefLibrary(op_list_proto_bytes):
  op_list = _op_def_pb2.OpList()
  op_list.ParseFromString(op_list_proto_bytes)
  _op_def_registry.register_op_list(op_list)
  op_def_lib = _op_def_library.OpDefLibrary()
  op_def_lib.add_op_list(op_list)
  return op_def_lib
# )py";
  EmbeddedOps embedded = embedOps(ops);
  if (!embedded.text.empty()) embedded.text.pop_back();
  python += text::replaceAll(embedded.text, "\n", "\n# ");
  return python +
         fmt::format("\n_op_def_lib = _InitOpDefLibrary(b\"{}\")\n", cEscaped(embedded.binary));
}

}  // namespace aglens::opgen::eager2018
