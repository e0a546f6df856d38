// Runs once in each panel. gr.HTML provides `element`, `trigger` and `watch`, and patches the
// panel's DOM in place when new HTML arrives.
//
// An element with data-action runs that action of its Python panel: a form when submitted, a search box
// as it is typed in, a button when clicked. Named fields join its data-arguments.

const PATIENCE = 20000; // ms after which an unanswered action no longer holds up the next
const backlog = [];
let running = null;
let typed = null; // a search that is held back while the user types
let current = {}; // the running action: its source and its request
let byKeyboard = false;

// One action at a time, so that neither actions nor their answers overtake each other.
function send(source, fields = {}) {
  sendTyped();
  const { action, arguments: fixed } = source.dataset;
  backlog.push({ source, request: { action, arguments: { ...JSON.parse(fixed), ...fields } } });
  if (!running) sendNext();
}

function sendTyped() {
  if (!typed) return;
  const { box, timer } = typed;
  clearTimeout(timer);
  typed = null;
  send(box, { [box.dataset.field]: box.value });
}

function sendNext() {
  clearTimeout(running);
  running = backlog.length ? setTimeout(sendNext, PATIENCE) : null;
  element.ariaBusy = Boolean(running);
  current = backlog.shift() ?? {};
  if (current.request) trigger("submit", current.request);
}

// The server refused the request. What was typed goes back into its box.
addEventListener(`${element.closest(".block").id}-failed`, () => {
  element.querySelector("[data-failure]")?.removeAttribute("hidden");
  for (const box of current.source?.querySelectorAll("input[name]") ?? []) {
    box.value ||= current.request.arguments[box.name];
  }
  sendNext();
});

element.addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));

element.addEventListener("click", (event) => {
  const source = event.target.closest("button[data-action]");
  if (!source || (source.dataset.confirm && !confirm(source.dataset.confirm))) return;
  if ("asks" in source.dataset) element.querySelector(".composer").scrollIntoView({ block: "center" });
  send(source);
});

element.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  send(form, Object.fromEntries(new FormData(form, event.submitter)));
  if ("clears" in form.dataset) form.reset();
});

element.addEventListener("input", ({ target }) => {
  if (!target.dataset.field) return;
  if (typed?.box === target) clearTimeout(typed.timer);
  else sendTyped();
  typed = { box: target, timer: setTimeout(sendTyped, 150) };
});

element.addEventListener("change", async ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const [file] = target.files;
  const tooLarge = file.size > Number(target.dataset.limit);
  target.setCustomValidity(tooLarge ? target.dataset.refusal : "");
  if (target.reportValidity()) {
    element.ariaBusy = true;
    const sent = fetch(`upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    const { ticket, error } = await sent.then((answer) => answer.json()).catch((error) => ({ error }));
    target.value = "";
    if (ticket) return send(target, { ticket, ...Object.fromEntries(new FormData(target.form)) });
    element.ariaBusy = false;
    target.setCustomValidity(error);
    target.reportValidity();
  }
});

// In a grid or a list of suggestions the arrow keys move the focus; data-columns is its width.
element.addEventListener("keydown", (event) => {
  const group = event.target.closest("[data-columns]");
  if (!group) return;
  const columns = Number(group.dataset.columns);
  const sideways = columns > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
  const step = { ArrowUp: -columns, ArrowDown: columns, ...sideways }[event.key];
  if (step) {
    event.preventDefault();
    const members = [...group.querySelectorAll("input, button")];
    members[members.indexOf(event.target) + step]?.focus();
  }
});

// A press on a suggestion must leave the focus in its box, or the list would close before the click.
element.addEventListener("mousedown", (event) => {
  if (event.target.closest(".suggestions")) event.preventDefault();
});

// An element with data-polls runs its action every second, while its tab is open.
setInterval(() => {
  const source = element.querySelector("[data-polls]");
  if (source?.offsetParent && !running) send(source);
}, 1000);

// Calls back for each element whose data-NAME is new since the last time.
const seen = {};
function whenNew(name, callback) {
  const node = element.querySelector(`[data-${name}]`);
  if (node && node.dataset[name] !== seen[name]) callback(node);
  seen[name] = node?.dataset[name];
}

function settle() {
  // The server's idea of a search box must not overwrite what was typed since.
  if (!current.source?.dataset.field && !typed && !backlog.length) {
    for (const box of element.querySelectorAll("input[data-value]")) box.value = box.dataset.value;
  }
  whenNew("latest", (log) => (log.scrollTop = log.scrollHeight));
  whenNew("focus", (box) => {
    box.focus();
    box.select();
  });
  // The control that was pressed may be gone.
  if (byKeyboard && document.activeElement === document.body) {
    element.querySelector("[data-refocus]")?.focus({ preventScroll: true });
  }
  element.querySelector("a[data-fetch]")?.click();
  document.documentElement.lang = element.querySelector("[lang]")?.lang ?? document.documentElement.lang;
}

watch("value", () => {
  settle();
  sendNext();
});
settle();
