import { javascript } from "@codemirror/lang-javascript";
import { json, jsonParseLinter } from "@codemirror/lang-json";
import { linter } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { Editor, readOnly } from "./editors.js";
import { EXAMPLES } from "./examples.js";
import { hclLanguage } from "./hcl-language.js";
import { highlighting, highlightSegments } from "./highlight.js";
import { pushState, restoreState, saveDraft, saveToUrl } from "./history.js";
import { encodeState } from "./link.js";
import {
  TEXT_FIELDS,
  TYPES_FILENAME,
  SOURCE_FILENAMES,
  type Diagnostic,
  type Report,
  type SourceKind,
  type State,
} from "./protocol.js";
import { Runner } from "./runner.js";
import { getSegments, selectSegments, type Segment } from "./segments.js";

const DEBOUNCE_MILLISECONDS = 150;
const NOTICE_MILLISECONDS = 6000;

const getElement = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const kindMenu = getElement<HTMLSelectElement>("kind");
const exampleMenu = getElement<HTMLSelectElement>("examples");
const tabs = [...document.querySelectorAll<HTMLButtonElement>("button[aria-controls]")];
const getTab = (id: string): HTMLButtonElement => tabs.find((tab) => tab.getAttribute("aria-controls") === id)!;

let segments: Segment[] = [];
let isCompiled = false;
let debounceTimer: ReturnType<typeof setTimeout> | undefined;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

const onEdit = EditorView.updateListener.of(({ docChanged }) => docChanged && handleEdit());
const onSelect = EditorView.updateListener.of(({ selectionSet, focusChanged, docChanged }) => {
  if (docChanged) segments = [];
  if (selectionSet || focusChanged) highlightSelection();
});
const lintedJson = [json(), linter((view) => (view.state.doc.toString().trim() ? jsonParseLinter()(view) : []))];

const editors = {
  source: new Editor("source", "HCL", hclLanguage, onEdit, onSelect),
  input: new Editor("input", "Input", lintedJson, onEdit),
  types: new Editor("types", "Types", hclLanguage, onEdit),
  known: new Editor("known", "Known values", lintedJson, onEdit),
};
const codeEditor = new Editor("code", "Generated JavaScript", javascript(), readOnly, highlighting);
const declarationEditor = new Editor("declaration", "Declarations", javascript({ typescript: true }), readOnly);
const resultEditor = new Editor("result", "Result", javascript(), readOnly, EditorView.lineWrapping);
const runner = new Runner(showReport);

function getState(): State {
  return {
    kind: kindMenu.value,
    ...Object.fromEntries(TEXT_FIELDS.map((name) => [name, editors[name].text])),
  } as State;
}

function setStatus(status: "Running…" | "Error" | ""): void {
  getElement("status").textContent = status;
  getElement("result-pane").ariaBusy = `${status === "Running…"}`;
}

function highlightSelection(): void {
  const { contentDOM, text, state } = editors.source;
  // `EditorView.hasFocus` would also remove the highlight whenever another window is active.
  const hasFocus = document.activeElement === contentDOM;
  const { from, to } = state.selection.main;
  highlightSegments(codeEditor, hasFocus ? selectSegments(segments, text, from, to) : []);
}

function selectTab(selected: HTMLButtonElement): void {
  for (const tab of tabs.filter(({ parentElement }) => parentElement === selected.parentElement)) {
    tab.ariaPressed = `${tab === selected}`;
    getElement(tab.getAttribute("aria-controls")!).hidden = tab !== selected;
  }
}

/** Names the detected kind in the menu, and shows the tabs that apply to it. */
function showSourceKind(kind: SourceKind): void {
  const [autoOption, ...options] = kindMenu.options;
  const { text } = options.find(({ value }) => value === kind)!;
  autoOption.text = autoOption.selected ? `${text} (detected)` : "Detect";
  getTab("types").hidden = kind === "module";
  getTab("known").hidden = kind !== "module";
  if (tabs.some(({ hidden, ariaPressed }) => hidden && ariaPressed === "true")) selectTab(getTab("input"));
}

/** Creates an element for each line of `message`. A source excerpt does not wrap, so its marker stays aligned. */
function createMessageLines(message: string): HTMLElement[] {
  return message.split(/(?<=\n)/).map((line) => {
    const className = /^\s/.test(line) ? "excerpt" : "";
    return Object.assign(document.createElement("span"), { className, textContent: line });
  });
}

function showResult(text: string, diagnostic?: Diagnostic): void {
  const filename = diagnostic?.range?.filename ?? "";
  editors.source.setUnderline(Object.values(SOURCE_FILENAMES).includes(filename) ? diagnostic : undefined);
  editors.types.setUnderline(filename === TYPES_FILENAME ? diagnostic : undefined);
  resultEditor.updateText(text);
  getElement("error").replaceChildren(...createMessageLines(diagnostic?.message ?? ""));
  getElement("error").hidden = !diagnostic;
  getElement("result").hidden = !!diagnostic;
  getElement("types-hint").hidden = !diagnostic || !!getTab("types").hidden || editors.types.text.trim() === "";
  setStatus(diagnostic ? "Error" : "");
}

function showReport(report: Report): void {
  switch (report.type) {
    case "loaded":
      return report.sourceKind && showSourceKind(report.sourceKind);
    case "compiled":
      isCompiled = true;
      codeEditor.updateText(report.compiled.code);
      declarationEditor.updateText(report.compiled.declaration);
      segments = getSegments(report.compiled, editors.source.text);
      highlightSelection();
      break;
    case "evaluated":
      showResult(report.text);
      break;
    case "failed":
      showResult("", report.diagnostic);
  }
  // After an invalid edit the previous code remains, dimmed, so that the pane does not flicker.
  getElement("output-pane").classList.toggle("stale", !isCompiled);
}

/** Discards the pending evaluation, and updates the controls that depend on `state`. */
function invalidateResult(state: State): void {
  clearTimeout(debounceTimer);
  runner.cancel();
  isCompiled = false;
  setStatus("Running…");
  for (const name of ["input", "types", "known"] as const)
    getTab(name).classList.toggle("has-text", state[name].trim() !== "");
  const example = EXAMPLES.find((example) => TEXT_FIELDS.every((name) => example.state[name] === state[name]));
  exampleMenu.value = example?.title ?? "";
}

function handleEdit(): void {
  const state = getState();
  saveDraft(state);
  invalidateResult(state);
  debounceTimer = setTimeout(() => {
    saveToUrl(state);
    runner.run(state);
  }, DEBOUNCE_MILLISECONDS);
}

function loadHistoryEntry(): void {
  const state = restoreState() ?? EXAMPLES[0].state;
  kindMenu.value = state.kind;
  segments = [];
  for (const name of TEXT_FIELDS) editors[name].loadText(state[name]);
  selectTab(getTab("input"));
  handleEdit();
}

function loadExample(): void {
  saveToUrl(getState());
  pushState(EXAMPLES[exampleMenu.selectedIndex - 1].state);
  loadHistoryEntry();
}

async function copyLink(): Promise<void> {
  const notice = getElement("notice");
  const state = getState();
  saveToUrl(state);
  const contents = "The link holds the HCL and the input, so share no secrets.";
  try {
    await navigator.clipboard.writeText(new URL(encodeState(state), location.href).href);
    notice.textContent = `Copied. ${contents}`;
  } catch {
    notice.textContent = `Copy the address bar. ${contents}`;
  }
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MILLISECONDS);
}

for (const tab of tabs) tab.addEventListener("click", () => selectTab(tab));
exampleMenu.append(...EXAMPLES.map(({ title }) => new Option(title)));
exampleMenu.addEventListener("change", loadExample);
kindMenu.addEventListener("change", handleEdit);
getElement("copy").addEventListener("click", copyLink);
getElement("show-types").addEventListener("click", () => selectTab(getTab("types")));
addEventListener("popstate", loadHistoryEntry);
loadHistoryEntry();
