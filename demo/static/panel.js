// Runs once in each panel. gr.HTML provides `element`, `trigger`, `watch` and `upload`, and patches the
// panel's DOM in place when new HTML arrives.
//
// An element with data-action runs that action of its Python panel: a form when submitted, a search box
// as it is typed in, anything else when clicked. Named fields join its data-arguments.

const PATIENCE = 20000; // ms after which an unanswered action no longer holds up the next
const backlog = [];
let running = null;
let typing = null;
let byKeyboard = false;

// One action at a time, so that neither actions nor their answers overtake each other.
function send(source, fields = {}) {
  const { action, arguments: fixed } = source.dataset;
  backlog.push({ action, arguments: { ...JSON.parse(fixed), ...fields } });
  if (!running) sendNext();
}

function sendNext() {
  clearTimeout(running);
  running = backlog.length ? setTimeout(sendNext, PATIENCE) : null;
  element.ariaBusy = Boolean(running);
  if (running) trigger("submit", backlog.shift());
}

element.addEventListener("click", (event) => {
  const source = event.target.closest("[data-action]:not(form, input)");
  if (!source || (source.dataset.confirm && !confirm(source.dataset.confirm))) return;
  byKeyboard = event.detail === 0;
  stopTyping();
  send(source);
});

element.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  byKeyboard = true;
  stopTyping();
  send(form, Object.fromEntries(new FormData(form, event.submitter)));
  if ("clears" in form.dataset) form.reset();
});

element.addEventListener("input", ({ target }) => {
  if (!target.dataset.field) return;
  stopTyping();
  typing = { target, timer: setTimeout(() => send(target, { [target.dataset.field]: target.value }), 150) };
});

function stopTyping() {
  clearTimeout(typing?.timer);
  typing = null;
}

element.addEventListener("change", async ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const [file] = target.files;
  const tooLarge = file.size > Number(target.dataset.limit);
  target.setCustomValidity(tooLarge ? target.dataset.refusal : "");
  if (target.reportValidity()) {
    element.ariaBusy = true;
    const { path } = await upload(file);
    send(target, { path, ...Object.fromEntries(new FormData(target.form)) });
    target.value = "";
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

// Calls back for each element whose data-NAME is new since the last time.
const seen = {};
function whenNew(name, callback) {
  const node = element.querySelector(`[data-${name}]`);
  if (node && node.dataset[name] !== seen[name]) callback(node);
  seen[name] = node?.dataset[name];
}

function settle() {
  if (!backlog.length) {
    for (const input of element.querySelectorAll("input[data-value]")) {
      if (input !== typing?.target || input !== document.activeElement) input.value = input.dataset.value;
    }
  }
  whenNew("latest", (log) => (log.scrollTop = log.scrollHeight));
  whenNew("focus", (input) => input.focus());
  if (byKeyboard && document.activeElement === document.body) {
    element.querySelector(".composer input")?.focus({ preventScroll: true });
  }
  element.querySelector("a[data-fetch]")?.click();
  document.documentElement.lang = element.querySelector("[lang]")?.lang ?? document.documentElement.lang;
  byKeyboard = false;
}

watch("value", () => {
  settle();
  sendNext();
});
settle();
