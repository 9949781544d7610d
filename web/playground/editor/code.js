// The text editor. Each file keeps its own undo history, cursor and scroll position.

import { acceptCompletion, closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { skykitHelp } from "./completion.js";

const PASSING_MS = 60_000;
const FROM_OUTSIDE = Annotation.define();
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "#ff8fb3" },
  { tag: [tags.number, tags.bool, tags.null], color: "#ffcf8a" },
  { tag: tags.string, color: "#9ff0b4" },
  { tag: [tags.comment, tags.meta], color: "#a79cd6", fontStyle: "italic" },
  { tag: [tags.className, tags.function(tags.definition(tags.variableName))], color: "#35e0c8" },
  { tag: [tags.function(tags.propertyName), tags.function(tags.variableName)], color: "#9ccbff" },
]);

/** A line that wraps goes on further in than it began, since in Python the left edge has a meaning. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  return Decoration.set(
    lines.map(({ from, text }) => {
      const style = `--indent: ${text.length - text.trimStart().length}`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  );
});

/**
 * Enter may finish a word, but must not swap it for another, such as `controls` for `Controls`.
 * @param {EditorView} view
 */
function dismissLooseCompletion(view) {
  const { state } = view;
  const { head } = state.selection.main;
  const typed = /\w*$/.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0] ?? "";
  const offered = selectedCompletion(state)?.label;
  if (offered && (offered === typed || !offered.startsWith(typed))) closeCompletion(view);
  return false;
}

/** Someone who comes in by Tab may only be passing through, so Tab indents only after another key or a click. */
function tabPassesThrough() {
  let wentDownHere = false;
  return EditorView.domEventObservers({
    keydown({ key }) {
      wentDownHere = key === "Tab";
    },
    keyup({ key }, view) {
      if (key === "Tab" && !wentDownHere) view.setTabFocusMode(PASSING_MS);
    },
    blur() {
      wentDownHere = false;
    },
    mousedown: (_, view) => view.setTabFocusMode(false),
  });
}

export class CodeEditor {
  path = "";
  /** @type {Map<string, {state: EditorState, scroll: import("@codemirror/state").StateEffect<unknown>}>} */
  #others = new Map();
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {(path: string, text: string) => void} onType
   * @param {() => void} onRun
   */
  constructor(parent, onType, onRun) {
    const run = () => {
      onRun();
      return true;
    };
    this.#extensions = [
      Prec.highest(
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Mod-s", run },
          { key: "Enter", run: dismissLooseCompletion },
          { key: "Tab", run: acceptCompletion },
        ]),
      ),
      basicSetup,
      keymap.of([indentWithTab]),
      tabPassesThrough(),
      EditorView.lineWrapping,
      hangingIndent,
      indentUnit.of("    "),
      syntaxHighlighting(COLOURS),
      EditorView.darkTheme.of(true),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE)))
          onType(this.path, state.doc.toString());
      }),
    ];
    const view = new EditorView({ parent });
    this.#view = view;
    // A phone's keyboard or an error's message may take the room where the cursor was.
    new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(parent);
  }

  /**
   * Show a file, as the project now has it.
   * @param {string} path
   * @param {string} given
   */
  show(path, given) {
    const view = this.#view;
    if (path !== this.path) {
      this.#others.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
      const label = EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "keys" });
      const extensions = [this.#extensions, label, path.endsWith(".py") ? [python(), skykitHelp] : []];
      const before = this.#others.get(path);
      view.setState(before?.state ?? EditorState.create({ doc: given, extensions }));
      view.dispatch({ effects: before?.scroll ?? EditorView.scrollIntoView(0) });
      this.path = path;
    }
    const text = view.state.toText(given);
    if (text.eq(view.state.doc)) return;
    const selection = { anchor: Math.min(view.state.selection.main.head, text.length) };
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection, annotations: FROM_OUTSIDE.of(true) });
  }

  /** Another project has been opened. */
  forget() {
    this.#others.clear();
    this.path = "";
  }

  /** @param {Problem | undefined} problem */
  mark(problem) {
    const { state } = this.#view;
    const line = problem?.file === this.path ? this.#line(problem.line) : undefined;
    const from = line ? line.to - line.text.trimStart().length : 0;
    /** @type {import("@codemirror/lint").Diagnostic[]} */
    const found = line && problem ? [{ from, to: line.to, severity: "error", message: problem.text }] : [];
    this.#view.dispatch(setDiagnostics(state, found));
  }

  /** @param {number} [line] */
  focus(line) {
    if (line) {
      const { to } = this.#line(line);
      this.#view.dispatch({
        selection: { anchor: to },
        effects: EditorView.scrollIntoView(to, { y: "center" }),
      });
    }
    this.#view.focus();
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
