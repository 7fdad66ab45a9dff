
/** What the page of a recording holds of the user's. A test looks for all that it denies. */
function contentsOf({files, report: {summary, findings, functions, conversions, graphs}}) {
  const list = (...items) => element("ul", "", items.filter(Boolean).map((item) => element("li", "", item)));
  const fileOf = (file) => element("details", "held-file",
    element("summary", "", element("code", "", file.name), `: ${plural(file.lines.length, "line")}`),
    element("div", "code listing", heldFile(file)));
  return [
    element("h2", "", "What this page holds"),
    element("p", "", "Anyone who has this file can read all of the following. The page uses no network."),
    element("h2", "", "Code"),
    element("p", "", "It holds each function that AutoGraph converted, with its comments, and each " +
      "line that made an op or that the report points at. These are all of those lines:"),
    files.some(Boolean) ? files.filter(Boolean).map(fileOf) : element("p", "", "There are none."),
    element("p", "", "The report also names functions, variables and files from elsewhere in the " +
      "program, and a finding may quote an expression."),
    element("h2", "", "Values"),
    list(
      ["The command, with its arguments: ", element("code", "", summary.command)],
      "The versions of Python, TensorFlow and Keras, the exit status, and counts and times of traces.",
      summary.exception && "The first line of the exception's message.",
      conversions.some(({refusal}) => refusal) && "The first line of each reason for refusing a function.",
      findings.length > 0 && "The values, results and error messages that the findings quote.",
      summary.notes.length > 0 && "What the notes at the top of the report quote.",
      functions.length > 0 && "The arguments that functions were traced with: numbers, " +
        "the start of each string, keys of dicts, and the dtypes and shapes of tensors.",
      graphs.length > 0 && "The graphs: each op's name, attributes, dtypes and shapes, the names " +
        "of variables, the values of constants with up to 8 elements, strings among them, and " +
        "checksums of larger ones."),
    element("h2", "", "What it does not hold"),
    list(
      "The other lines of your files.",
      "The replay: the values of variables line by line, and the numbers in your tensors and " +
        "arrays, apart from those above.",
      "The program's environment, input and output. But a value from those, such as a password, " +
        "is here if it became one of the arguments, constants or messages above.",
      "The program's folder, unless your code names it: paths in it are relative. Any other " +
        "path is as it stands in the code, the command or a message."),
  ];
}
