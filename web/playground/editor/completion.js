// Skykit's names as you type: completions, and the signature of the call that the cursor is in.

import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { showTooltip } from "@codemirror/view";
import { fetchBlob, make, playground } from "./dom.js";

/** What the manual calls things, and so what they most likely are. */
const CLASSES = new Map(
  Object.entries({ sk: "", skykit: "", self: "Scene", out: "DrawList", view: "Viewport", ui: "Viewport" }),
);
const NAME = /(?:(\w+)\.)?(\w*)$/;

/** @type {ApiEntry[]} */
let api = [];

export async function loadApi() {
  api = JSON.parse(await (await fetchBlob(playground.api)).text());
}

/** @param {string | undefined} receiver what stands before the dot */
function membersOf(receiver) {
  const owner = (CLASSES.get(receiver ?? "sk") ?? receiver ?? "").toLowerCase();
  const known = api.filter((entry) => entry.owner.toLowerCase() === owner);
  return known.length ? known : api.filter((entry) => entry.owner);
}

/** @param {ApiEntry} entry */
function explain({ signature, about }) {
  return make("div", { className: "explanation" }, make("code", {}, signature), make("p", {}, about));
}

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function complete(context) {
  const [, receiver, start] = NAME.exec(context.matchBefore(/[\w.]*/)?.text ?? "") ?? [];
  const isInText = /String|Comment|Number/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (isInText || /^\d/.test(receiver ?? "") || !(receiver || start || context.explicit)) return null;
  const options = membersOf(receiver).map((entry) => ({
    label: entry.name,
    type: /^[A-Z][a-z]/.test(entry.name) ? "class" : entry.signature.includes("(") ? "function" : "property",
    detail: entry.owner,
    info: () => explain(entry),
  }));
  return { from: context.pos - start.length, options, validFor: /^\w*$/ };
}

const signature = showTooltip.compute(["doc", "selection"], (state) => {
  const { head, empty } = state.selection.main;
  /** @type {ReturnType<typeof syntaxTree>["topNode"] | null} */
  let node = syntaxTree(state).resolveInner(head, -1);
  while (node && (node.name !== "ArgList" || state.sliceDoc(head - 1, node.to) === ")")) node = node.parent;
  if (!node || !empty || state.doc.lineAt(node.from).to < head) return null;
  const [, receiver, name] = NAME.exec(state.sliceDoc(Math.max(0, node.from - 80), node.from)) ?? [];
  const entry = membersOf(receiver).find((each) => each.name === name);
  return entry ? { pos: node.from, above: true, create: () => ({ dom: explain(entry) }) } : null;
});

export const skykitHelp = [pythonLanguage.data.of({ autocomplete: complete }), signature];
