
// The server's page. All HTML inserted here was escaped by the report's own templates.

const byId = (id) => document.getElementById(id);
const MEDIA_TYPES = { html: "text/html", csv: "text/csv", jsonl: "application/x-ndjson" };
const running = new Map();

function askForToken() {
  const dialog = byId("unlock");
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.oncancel = () => reject(new Error("This server cannot be used without its token."));
    dialog.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.token = byId("token").value.trim();
      byId("token").value = "";
      dialog.close();
      resolve();
    };
  });
}

async function ask(path, options) {
  // A header takes one character a byte.
  const token = String.fromCharCode(...new TextEncoder().encode(sessionStorage.token ?? ""));
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  const response = await fetch(path, { ...options, headers });
  if (response.ok) return response;
  if (response.status === 401) return askForToken().then(() => ask(path, options));
  if (response.status === 413) throw new Error("That is too large to check here. Split it, or use the command line.");
  if (response.status === 500) throw new Error("The server failed on this. Its log says where.");
  throw new Error((await response.json()).detail);
}

// Run a tab's task in place of its last, with progress, a way to stop, and any failure in words.
async function run(panel, task) {
  const part = (name) => panel.querySelector(name);
  running.get(panel)?.abort();
  const control = new AbortController();
  running.set(panel, control);
  part(".working button").onclick = () => control.abort();
  part("progress").removeAttribute("value");
  part(".result").replaceChildren();
  for (const old of panel.querySelectorAll(".problem, .downloads")) old.hidden = true;
  part(".working").hidden = false;
  try {
    await task(part, control.signal);
  } catch (error) {
    if (running.get(panel) !== control) return;
    const unreachable = error instanceof TypeError;
    part(".problem").textContent = unreachable ? "The server did not answer. Is it still running?" : error.message;
    part(".problem").hidden = control.signal.aborted;
    part(".headline")?.prepend("Stopped before the end. ");
  }
  part(".working").hidden = true;
}

function offer(downloads, reports, name) {
  downloads.hidden = false;
  downloads.onclick = ({ target }) => {
    const format = target.dataset.format;
    if (!format) return;
    // Excel recognises UTF-8 only by a byte order mark.
    const file = new Blob([format === "csv" ? "\ufeff" : "", reports[format]], { type: MEDIA_TYPES[format] });
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.${format}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function addFinding(part, unchecked, event) {
  unchecked.firstChild.deleteData(0, event.length);
  unchecked.insertAdjacentHTML("beforebegin", event.mark);
  part(".ticks").insertAdjacentHTML("beforeend", event.tick);
  part(".cards").insertAdjacentHTML("beforeend", event.card);
  const card = part(".cards").lastElementChild;
  applyFilter([card, unchecked.previousElementSibling].filter(Boolean));
  for (const choice of all(".filters input").filter(({ value }) => card.classList.contains(value))) {
    choice.disabled = false;
    choice.parentElement.querySelector("b").textContent++;
  }
}

function checkDraft(path, body, name) {
  showTab(byId("tab-check"));
  run(byId("check"), async (part, signal) => {
    const unchecked = Object.assign(document.createElement("span"), { className: "unchecked" });
    const progress = part("progress");
    let total = 0;
    let done = 0;
    for await (const event of events(await ask(path, { method: "POST", body, signal }))) {
      if (event.error) throw new Error(event.error);
      if (event.reports) {
        unchecked.className = "";
        part(".headline").textContent = event.headline;
        return offer(part(".downloads"), event.reports, `${name}-report`);
      }
      if (event.html) {
        total = event.total;
        part(".result").innerHTML = event.html;
        unchecked.append(event.text);
        part(".draft").append(unchecked);
      } else {
        addFinding(part, unchecked, event);
        progress.value = ++done / total;
      }
      part(".headline").textContent = `${done} of ${total} checked.`;
    }
    throw new Error("The check ended early.");
  });
}

function checkFile(file) {
  if (file) checkDraft(`page/file?${new URLSearchParams({ name: file.name })}`, file, file.name.replace(/\.[^.]*$/, ""));
}

function findEvidence(motion) {
  run(byId("motion"), async (part, signal) => {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
    const answer = await (await ask("page/evidence", { ...options, body: JSON.stringify({ motion }) })).json();
    part(".result").innerHTML = answer.html;
    offer(part(".downloads"), answer.reports, "evidence");
  });
}

function listSources() {
  run(byId("sources"), async (part, signal) => {
    part(".result").innerHTML = (await (await ask("page/sources", { signal })).json()).html;
  });
}

function showTab(chosen) {
  for (const tab of all("[role=tab]")) {
    tab.setAttribute("aria-selected", tab === chosen);
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  if (chosen.id === "tab-sources") listSources();
}

function onSubmit(panel, action) {
  byId(panel).querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

for (const tab of all("[role=tab]")) tab.addEventListener("click", () => showTab(tab));
onSubmit("check", () => checkDraft("page/text", byId("text").value, "draft"));
onSubmit("motion", () => findEvidence(byId("proposal").value));
byId("pick").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  checkFile(target.files[0]);
  target.value = ""; // So that the same file, once edited, can be chosen again.
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") checkFile(event.dataTransfer.files[0]);
  });
}
