// Showing a sheet, saving it, and starting the page.

const byId = (id) => document.getElementById(id);
const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const persian = (number) => number.toLocaleString("fa");
const isolated = (text) => `\u2068${text}\u2069`;
const signature = ({ judge, group }) => isolated(judge || "بی‌نام") + (group ? ` (${isolated(group)})` : "");
const questions = all(form, ".question");
const inputs = new Map(questions.map((question) => [question, all(question, "input")]));
const needed = (question) => Number(question.dataset.needed);
const chosen = (question) => inputs.get(question).filter((input) => input.checked).map((input) => Number(input.value));
const lacking = () => questions.filter((question) => chosen(question).length !== needed(question));
const total = (count) => questions.reduce((sum, question) => sum + count(question), 0);
// The sheet that is shown.
let sheet;
// Whether unanswered questions are marked, as they are once the judge has tried to save.
let marksMissing = false;

// Showing the sheet

function showQuestion(question) {
  for (const input of inputs.get(question)) input.checked = sheet.answer(input.name) === input.value;
  const count = chosen(question).length;
  question.classList.toggle("missing", marksMissing && count !== needed(question));
  if (kind === "extracts") {
    const isFull = count >= needed(question);
    for (const box of inputs.get(question)) box.disabled = isFull && !box.checked;
    let hint = "";
    if (count > needed(question)) hint = `؛ ${persian(count - needed(question))} جمله را بردارید`;
    else if (isFull) hint = "؛ برای تغییر، یکی را بردارید";
    question.querySelector(".count .note").textContent = `${persian(count)} از ${persian(needed(question))}${hint}`;
  }
}

function showStatus() {
  const progress = `${persian(total((question) => chosen(question).length))} از ${persian(total(needed))}`;
  const saving = { saved: "ذخیره شده", changed: "هنوز ذخیره نشده" }[sheet.get("state")];
  const warning = ofBrowser.unkept.size && "مرورگر کار را نگه نمی‌دارد؛ صفحه را نبندید";
  byId("status").textContent = [sheet.judge && signature(sheet), progress, saving, warning].filter(Boolean).join("، ");
}

function show() {
  form.classList.toggle("named", Boolean(sheet.judge));
  showResumeButtons();
  questions.forEach(showQuestion);
  showStatus();
  markCurrent();
}

function say(message, { offersSaving = false } = {}) {
  byId("message").textContent = message;
  byId("message").className = offersSaving ? "lacking" : "";
  byId("save-anyway").hidden = !offersSaving;
  fitFooter();
}

function fitFooter() {
  document.documentElement.style.setProperty("--footer", `${document.querySelector("footer").offsetHeight}px`);
}

// Saving

function sayWhatIsMissing() {
  const places = lacking().map((question) => question.dataset.where);
  const more = places.length > 2 ? ` (و ${persian(places.length - 2)} مورد دیگر)` : "";
  say(`هنوز مانده است: ${places.slice(0, 2).join("؛ ")}${more}.`, { offersSaving: true });
}

// What persum-pyramid or persum-stats reads of each code.
const ROWS = {
  extracts(task, [question]) {
    const title = task.closest("section").querySelector("h2")?.textContent;
    const sentences = all(task, ".pick span").map((span) => span.textContent);
    const picks = chosen(question);
    return [{ title, sentences, ratio: Number(form.dataset.ratio), extracts: picks.length ? [picks] : [] }];
  },
  ratings: (task, [question]) => [{ rating: chosen(question)[0] ?? null }],
  questionnaire(task, own) {
    const group = { group: sheet.group || "all", corrected: sheet.get("corrected") ?? undefined };
    return own.map((question, place) => ({ ...group, question: place + 1, answer: chosen(question)[0] ?? null }));
  },
};

function save({ evenIfIncomplete }) {
  if (!requireJudge()) return;
  marksMissing = true;
  show();
  if (lacking().length && !evenIfIncomplete) {
    sayWhatIsMissing();
    return goTo(lacking()[0]);
  }
  const revision = Number(sheet.get("revision")) + 1;
  const stamp = { study, judge: sheet.judge, sheet: sheet.id, revision, saved: new Date().toISOString() };
  const lines = all(form, ".task").flatMap((task) =>
    ROWS[kind](task, all(task, ".question")).map((row) => JSON.stringify({ ...stamp, code: task.dataset.code, ...row }) + "\n"));
  // The sheet's id keeps namesakes' files from replacing each other in the organiser's folder.
  const name = sheet.judge.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 40);
  const download = `${kind}-${study.slice(0, 6)}-${name}-${sheet.id.slice(-4)}-${revision}.jsonl`;
  const href = URL.createObjectURL(new Blob(lines, { type: "application/x-ndjson" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  sheet.set("revision", revision);
  sheet.set("state", "saved");
  showStatus();
  say(`${lacking().length ? "کار ناتمام" : "کارتان"} ذخیره شد. این پرونده را از پوشهٔ دانلودها بفرستید: \u2066${download.replace(/[^\0-~]+/g, "$&\u200e")}\u2069`);
}

// The judge's place is kept by question, as what stands above it may be taller or shorter after a reload.

function keepPlace() {
  const question = questions.find((one) => one.getBoundingClientRect().bottom > 0);
  ofTab.set("place", question && scrollY ? `${question.id} ${question.getBoundingClientRect().top}` : null);
}

function returnToPlace() {
  const [id, top] = (ofTab.get("place") ?? "").split(" ");
  if (id) scrollBy(0, byId(id).getBoundingClientRect().top - top);
}

function start() {
  // A new tab is nobody's, until its judge types her name or picks her work.
  const earlier = new Sheet(ofTab.get("sheet") ?? undefined);
  turnTo(earlier.judge ? earlier : new Sheet());
  returnToPlace();
  if (!sheet.judge && !scrollY) nameField.focus();
  listenForJudges();
  listenForAnswers();
  byId("save").onclick = () => save({ evenIfIncomplete: false });
  byId("save-anyway").onclick = () => save({ evenIfIncomplete: true });
  addEventListener("resize", fitFooter);
  addEventListener("storage", ({ key }) => {
    if (["judge", "group"].some((field) => key === `${ofBrowser.prefix}${sheet.id}/${field}`)) showName();
    show();
  });
  addEventListener("pagehide", keepPlace);
  addEventListener("beforeunload", (event) => {
    if (ofBrowser.unkept.size && sheet.get("state") === "changed") event.preventDefault();
  });
}

history.scrollRestoration = "manual";
// Chromium can give a local file a throwaway localStorage if it asks too early, so wait for a reply from the browser.
Promise.resolve(navigator.locks?.query()).catch(() => {}).then(start);
