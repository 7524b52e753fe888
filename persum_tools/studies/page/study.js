const byId = (id) => document.getElementById(id);
const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const persian = (number) => number.toLocaleString("fa");
const isolated = (text) => `\u2068${text}\u2069`;
const nameField = byId("judge");
const groupField = byId("group");
const questions = all(form, ".question");
const inputs = new Map(questions.map((question) => [question, all(question, "input")]));
const needed = (question) => Number(question.dataset.needed);
const chosen = (question) => inputs.get(question).filter((input) => input.checked).map((input) => Number(input.value));
const lacking = () => questions.filter((question) => chosen(question).length !== needed(question));
const total = (count) => questions.reduce((sum, question) => sum + count(question), 0);
let sheet;
let marksMissing = false;

// Showing the sheet

function showQuestion(question) {
  for (const input of inputs.get(question)) input.checked = sheet.answer(input.name) === input.value;
  const count = chosen(question).length;
  question.classList.toggle("missing", marksMissing && count !== needed(question));
  if (kind === "extracts") {
    const isFull = count >= needed(question);
    for (const box of inputs.get(question)) box.disabled = isFull && !box.checked;
    const hint = isFull ? "؛ برای تغییر، یکی را بردارید" : "";
    question.querySelector(".count .note").textContent = `${persian(count)} از ${persian(needed(question))}${hint}`;
  }
}

function showStatus() {
  const progress = `${persian(total((question) => chosen(question).length))} از ${persian(total(needed))}`;
  const saving = { saved: "ذخیره شده", changed: "هنوز ذخیره نشده" }[sheet.get("state")];
  const warning = ofBrowser.unkept.size && "مرورگر کار را نگه نمی‌دارد؛ صفحه را نبندید";
  byId("status").textContent = [sheet.judge && isolated(sheet.judge), progress, saving, warning].filter(Boolean).join("، ");
}

// A new tab is nobody's, until its judge types her name or picks it here.
function showJudge() {
  if (groupField) groupField.value = sheet.get("group") ?? "";
  form.querySelector(".actions").classList.toggle("named", Boolean(sheet.judge));
  const others = sheet.judge ? [] : Sheet.all().filter((other) => other.id !== sheet.id && other.answered().length);
  byId("resume").replaceChildren(...others.map((other) => Object.assign(document.createElement("button"), {
    type: "button",
    textContent: `ادامهٔ کار ${isolated(other.judge || "بی‌نام")} (${persian(other.answered().length)} از ${persian(total(needed))})`,
    onclick() {
      turnTo(other);
      goTo(lacking()[0]);
    },
  })));
}

function show() {
  showJudge();
  questions.forEach(showQuestion);
  showStatus();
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

// Bring a question into view, with the summary that it opens if both fit.
function goTo(question) {
  if (!question) return;
  const task = question.closest(".task");
  if (question === task.querySelector(".question")) task.scrollIntoView();
  focusOn(question);
}

function focusOn(question) {
  const input = question.querySelector(":checked") ?? inputs.get(question)[0];
  input.focus({ preventScroll: true });
  reveal(input);
}

function reveal(input) {
  input.closest("fieldset, .pick").scrollIntoView({ block: "nearest" });
}

// Whose sheet it is

function turnTo(other) {
  sheet = other;
  ofTab.set("sheet", sheet.id);
  nameField.value = sheet.judge;
  marksMissing = false;
  say("");
  show();
}

// Another name is another judge. Answers given before any name go to the first one typed.
function takeName() {
  const name = nameField.value.trim();
  if (person(name) === person(sheet.judge)) return;
  const earlier = sheet;
  const known = Sheet.of(name);
  const own = known ?? new Sheet();
  if (!known && person(name)) own.set("judge", name);
  if (!earlier.judge) earlier.moveAnswersTo(own);
  turnTo(own);
  if (known) say(`پاسخ‌های پیشین ${isolated(own.judge)} بازگشت. اگر کس دیگری هستید، نام دیگری بنویسید.`);
  else if (earlier.judge && earlier.answered().length) say(`پاسخ‌های ${isolated(earlier.judge)} به نام خودش مانده است.`);
}

function rename() {
  const name = prompt("نام درست شما", sheet.judge)?.trim() ?? "";
  if (!person(name)) return;
  if ((Sheet.of(name) ?? sheet).id !== sheet.id) return say("این نام را داور دیگری در همین مرورگر دارد.");
  sheet.set("judge", name);
  sheet.set("state", "changed");
  turnTo(sheet);
}

function reset() {
  if (!confirm(`همهٔ پاسخ‌های ${sheet.judge} پاک شود؟`)) return;
  for (const name of sheet.answered()) sheet.setAnswer(name, null);
  turnTo(sheet);
}

// Answering

function answer(input, isChosen) {
  takeName();
  const question = input.closest(".question");
  sheet.setAnswer(input.name, isChosen ? input.value : null);
  showQuestion(question);
  showStatus();
  if (marksMissing && lacking().length) sayWhatIsMissing();
  else say("");
}

// A digit of any keyboard layout answers the focused question, or else the first one in view, and moves on.
function press(event) {
  if (kind === "extracts" || event.target.type === "text" || event.ctrlKey || event.altKey || event.metaKey) return;
  const focused = event.target.closest(".question");
  if (focused && ["Backspace", "Delete"].includes(event.key)) return answer(event.target, false);
  const digit = person(event.key);
  if (!/^\d$/.test(digit) || event.repeat) return;
  event.preventDefault();
  const question = [focused, ...lacking()].find((one) => one && isInView(one));
  if (!question) return goTo(lacking().find((one) => one.getBoundingClientRect().top > 0));
  const input = inputs.get(question).find((one) => one.value === digit);
  if (!input) return;
  answer(input, true);
  if (question === questions.at(-1)) focusOn(question);
  else moveOn(questions[questions.indexOf(question) + 1]);
}

// Never scroll past what she has yet to read.
function moveOn(next) {
  const unread = [next.closest("section"), next.closest(".task")].find((part) => part.querySelector(".question") === next);
  unread?.scrollIntoView();
  if (!unread || isInView(next)) focusOn(next);
  else document.activeElement.blur();
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < document.querySelector("footer").getBoundingClientRect().top;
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
  questionnaire: (task, own) => own.map((question, place) => (
    { group: groupField.value.trim() || "all", question: place + 1, answer: chosen(question)[0] ?? null }
  )),
};

function save({ evenIfIncomplete }) {
  takeName();
  if (!sheet.judge) {
    say("نخست نام یا کد خود را بنویسید.");
    return nameField.focus();
  }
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
  const download = `${kind}-${study.slice(0, 6)}-${sheet.judge.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 40)}-${revision}.jsonl`;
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
  turnTo(new Sheet(ofTab.get("sheet") ?? undefined));
  returnToPlace();
  form.onsubmit = (event) => event.preventDefault();
  nameField.onchange = takeName;
  groupField?.addEventListener("input", () => {
    sheet.set("group", groupField.value);
    sheet.set("state", "changed");
    showStatus();
  });
  const main = form.querySelector("main");
  main.onchange = ({ target }) => answer(target, target.checked);
  main.addEventListener("keyup", ({ key, target }) => key === "Tab" && reveal(target));
  byId("rename").onclick = rename;
  byId("reset").onclick = reset;
  byId("next-judge").onclick = () => {
    turnTo(new Sheet());
    nameField.focus();
  };
  byId("save").onclick = () => save({ evenIfIncomplete: false });
  byId("save-anyway").onclick = () => save({ evenIfIncomplete: true });
  addEventListener("keydown", press);
  addEventListener("resize", fitFooter);
  addEventListener("storage", ({ key }) => {
    if (key === `${ofBrowser.prefix}${sheet.id}/judge`) nameField.value = sheet.judge;
    show();
  });
  addEventListener("pagehide", () => {
    takeName();
    keepPlace();
  });
  addEventListener("beforeunload", (event) => {
    if (ofBrowser.unkept.size && sheet.get("state") === "changed") event.preventDefault();
  });
}

history.scrollRestoration = "manual";
// Chromium can give a local file a throwaway localStorage if it asks too early, so wait for a reply from the browser.
Promise.resolve(navigator.locks?.query()).catch(() => {}).then(start);
