// Whose sheet is shown. No answer is taken before a name, so none can go to whoever types the next.

const nameField = byId("judge");
const groupField = byId("group");
// The dialog that asks whether a changed name is a correction or another judge.
const whose = byId("whose");

const typedJudge = () => ({ judge: nameField.value.trim(), group: groupField?.value.trim() ?? "" });

function turnTo(other) {
  sheet = other;
  ofTab.set("sheet", sheet.id);
  marksMissing = false;
  showName();
  say("");
  show();
}

function showName() {
  nameField.value = sheet.judge;
  if (groupField) groupField.value = sheet.group;
}

// Take in what the name and group fields hold. If the shown sheet has work on it, ask first what the change means.
function takeName() {
  const typed = typedJudge();
  if (whose.open || sheet.belongsTo(typed)) return;
  const hasWork = sheet.answered().length > 0;
  if (!person(typed.judge)) {
    if (hasWork) showName();
  } else if (hasWork) {
    byId("whose-question").textContent = `پاسخ‌های این صفحه به نام «${signature(sheet)}» است. «${signature(typed)}» کیست؟`;
    whose.showModal();
  } else {
    turnToJudge(typed);
  }
}

// Gives whether answers can be taken now, and asks for the name if they cannot.
function requireJudge() {
  takeName();
  if (whose.open) return false;
  if (sheet.judge && person(nameField.value)) return true;
  say("نخست نام یا کد خود را بنویسید.");
  nameField.focus();
  return false;
}

// Show that judge's own sheet, which is a new one if she has none.
function turnToJudge(typed) {
  const earlier = sheet;
  const own = Sheet.of(typed) ?? new Sheet().sign(typed);
  turnTo(own);
  if (own.answered().length) say(`پاسخ‌های پیشین ${signature(own)} بازگشت. اگر کس دیگری هستید، نام دیگری بنویسید.`);
  else if (earlier.answered().length) say(`پاسخ‌های ${signature(earlier)} به نام خودش مانده است.`);
}

// The shown work is the typed judge's. If she already has a sheet with answers, it joins that one.
function correctName(typed) {
  const known = Sheet.of(typed);
  if (known?.answered().length) return adopt(sheet, known);
  known?.sign({ judge: null, group: null });
  if (person(typed.group) !== person(sheet.group)) sheet.set("corrected", "group");
  sheet.sign(typed);
  sheet.set("state", "changed");
  turnTo(sheet);
}

// Move answers to another sheet, and show that. Where it has an answer of its own, both stay where they are.
function adopt(giver, taker) {
  for (const question of questions) {
    const names = inputs.get(question).map((input) => input.name);
    if (names.every((name) => taker.answer(name) === null)) giver.moveAnswers(names, taker);
  }
  turnTo(taker);
  if (giver.answered().length) say(`پاسخ‌های پیشین ${signature(taker)} دست نخورد؛ بقیه به نام ${signature(giver)} مانده است.`);
}

// The pages of 0.2.0 took answers before a name. A judge gets those only by asking for them.
function resume(other) {
  if (other.judge) turnTo(other);
  else if (!requireJudge()) return;
  else if (confirm(`پاسخ‌های بی‌نام به نام ${sheet.judge} ثبت شود؟`)) adopt(other, sheet);
  else return;
  goTo(lacking()[0]);
}

// Offer the work in this browser: anyone's to a judge without a name, and then only what may be her own.
function showResumeButtons() {
  const worked = Sheet.all().filter((other) => other.answered().length);
  const isBlank = !worked.some((other) => other.id === sheet.id);
  // A click takes in the name just typed, so the buttons must neither move nor be replaced when that happens.
  const list = byId("resume");
  if (list.dataset.sheets !== worked.map((other) => other.id).join()) {
    list.dataset.sheets = worked.map((other) => other.id).join();
    list.replaceChildren(...worked.map(() => Object.assign(document.createElement("button"), { type: "button" })));
  }
  worked.forEach((other, place) => {
    const button = list.children[place];
    const isNamesake = isBlank && person(other.judge) === person(sheet.judge);
    button.style.visibility = !sheet.judge || !other.judge || isNamesake ? "" : "hidden";
    button.textContent = `ادامهٔ کار ${signature(other)} (${persian(other.answered().length)} از ${persian(total(needed))})`;
    button.onclick = () => resume(other);
  });
}

function clearAnswers() {
  if (whose.open || !confirm(`همهٔ پاسخ‌های ${sheet.judge} پاک شود؟`)) return;
  for (const name of sheet.answered()) sheet.setAnswer(name, null);
  turnTo(sheet);
}

function listenForJudges() {
  nameField.onchange = takeName;
  if (groupField) groupField.onchange = takeName;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (whose.open) return;
    if (groupField && document.activeElement === nameField) return groupField.focus();
    if (!requireJudge()) return;
    const next = lacking()[0] ?? questions[0];
    next?.closest("section").scrollIntoView();
    if (next) focusOn(next);
  };
  const settle = (action) => () => {
    const typed = typedJudge();
    whose.close();
    action(typed);
  };
  byId("same-judge").onclick = settle(correctName);
  byId("other-judge").onclick = settle(turnToJudge);
  byId("keep-name").onclick = settle(showName);
  whose.oncancel = showName;
  byId("reset").onclick = clearAnswers;
  byId("next-judge").onclick = () => {
    turnTo(new Sheet());
    nameField.focus();
  };
}
