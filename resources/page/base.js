"use strict";

// Making elements. Text from the data only ever goes into text nodes.

const byId = (id) => document.getElementById(id);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** With an escape for each character that would be obeyed and not shown. */
function visible(text) {
  return text.replace(/[\0-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Children are elements, texts, or lists of those. Null and false stand for nothing. */
function appendAll(parent, children) {
  for (const child of children.flat(Infinity)) {
    if (child === null || child === undefined || child === false) continue;
    parent.append(typeof child === "string" ? visible(child) : child);
  }
  return parent;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  return appendAll(made, children);
}

function fill(id, ...children) {
  byId(id).replaceChildren(appendAll(document.createDocumentFragment(), children));
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** It never navigates: in a frame's srcdoc, even "#" would load the page around the frame. */
function link(onClick, ...children) {
  const made = element("a", "", ...children);
  made.href = "#";
  made.addEventListener("click", (event) => {
    event.preventDefault();
    onClick();
  });
  return made;
}

function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

/** A run is a text, or {text, code?, strong?}. `actionOf` gives what a click on one does. */
function prose(runs, actionOf = () => null) {
  return runs.map((run) => {
    if (typeof run === "string") return run;
    let made = run.code ? element("code", "", run.text) : run.text;
    if (run.strong) made = element("strong", "", made);
    const action = actionOf(run);
    return action ? link(action, made) : made;
  });
}

const plainText = (runs) => runs.map((run) => run.text ?? run).join("");

function table(headings, rows) {
  const row = (tag, cells) => element("tr", "", cells.map((cell) => element(tag, "", cell)));
  return element("table", "", headings && row("th", headings), rows.map((cells) => row("td", cells)));
}

/** Scrolls a pane, and never the page, which may be a frame in another. */
function bringIntoView(pane, first, last = first) {
  if (!first) return;
  const topOf = (target) =>
    target.getBoundingClientRect().top - pane.getBoundingClientRect().top + pane.scrollTop;
  const top = topOf(first);
  const bottom = topOf(last) + last.getBoundingClientRect().height;
  if (top >= pane.scrollTop && bottom <= pane.scrollTop + pane.clientHeight) return;
  pane.scrollTop = top - Math.max(38, (pane.clientHeight - (bottom - top)) / 2);
}

/** A list or a field that has the focus keeps its keys, but for those that belong to the page. */
function isForControl({key, target}) {
  return !/^(F\d+|PageUp|PageDown)$/.test(key) && Boolean(target.closest?.("select, input"));
}

/** `actionOf` gives what a key does, if anything. Keys count only while `view` is on show. */
function listenForKeys(view, actionOf) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.defaultPrevented) return;
    if (view.getClientRects().length === 0 || isForControl(event)) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

const pageData = JSON.parse(byId("data").textContent);
