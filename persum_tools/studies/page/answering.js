// Answering by mouse and keys. A key acts only on the current question, which is marked and wholly in view.

// The question that the last key answered, for as long as Backspace would undo that.
let justTyped = null;
let usesPointer = false;

// Gives false, and takes the answer back, if it is not yet known whose it would be.
function answer(input, isChosen) {
  const question = input.closest(".question");
  const owner = sheet;
  const isKnown = requireJudge();
  // Taking in a name may have brought back earlier picks, which fill the budget.
  if (sheet !== owner || !isKnown) showQuestion(question);
  if (!isKnown || input.disabled) return false;
  sheet.setAnswer(input.name, isChosen ? input.value : null);
  showQuestion(question);
  showStatus();
  markCurrent();
  if (marksMissing && lacking().length) sayWhatIsMissing();
  else say("");
  return true;
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= document.querySelector("footer").getBoundingClientRect().top;
}

const showsScale = (question) => isInView(question.querySelector(".scale"));

// The question that has the focus if its scale is in view, or else the first unanswered one in view.
function currentQuestion() {
  if (kind === "extracts" || document.activeElement.type === "text") return undefined;
  const focused = document.activeElement.closest(".question");
  if (focused && showsScale(focused)) return focused;
  return lacking().find(showsScale);
}

function markCurrent() {
  const current = currentQuestion();
  for (const question of questions) question.classList.toggle("current", question === current);
}

// Bring a question into view, with the summary that it opens if both fit.
function goTo(question) {
  if (!question) return;
  const task = question.closest(".task");
  if (question === task.querySelector(".question")) task.scrollIntoView();
  if (kind !== "extracts") question.scrollIntoView({ block: "nearest" });
  focusOn(question);
}

// The focus goes to the question and not to a control in it, so that Space and the arrows still scroll the page.
function focusOn(question) {
  question.focus({ preventScroll: true });
  markCurrent();
}

// Go on to the next question, but never scroll past what the judge has yet to read.
function moveOn(question) {
  const next = questions[questions.indexOf(question) + 1];
  if (!next) return focusOn(question);
  const unread = [next.closest("section"), next.closest(".task")].find((part) => part.querySelector(".question") === next);
  if (unread) unread.scrollIntoView();
  else next.scrollIntoView({ block: "nearest" });
  focusOn(next);
}

// A digit answers the current question. If there is none, it only brings the next unanswered one into view.
function pressDigit(digit) {
  const question = currentQuestion();
  if (!question) return goTo(lacking().find((one) => one.getBoundingClientRect().top > 0));
  const input = inputs.get(question).find((one) => one.value === digit);
  if (!input || !answer(input, true)) return;
  moveOn(question);
  justTyped = { question, scrolled: scrollY };
}

// Right after a digit, Backspace goes back and withdraws that answer, unless the judge has scrolled on.
// Otherwise it withdraws the current one.
function pressBackspace(typed) {
  if (typed && Math.abs(typed.scrolled - scrollY) < innerHeight / 4) goTo(typed.question);
  const question = currentQuestion();
  const input = question?.querySelector(":checked");
  if (!input) return;
  focusOn(question);
  answer(input, false);
}

function press(event) {
  usesPointer = false;
  if (event.target.type === "text" || whose.open || event.ctrlKey || event.altKey || event.metaKey) return;
  const digit = /^\d$/.test(person(event.key)) ? person(event.key) : null;
  const erases = event.key === "Backspace" || event.key === "Delete";
  if (event.repeat && (digit || erases)) return;
  const typed = justTyped;
  justTyped = null;
  if (kind !== "extracts" && (digit || erases)) {
    event.preventDefault();
    if (digit) pressDigit(digit);
    else pressBackspace(typed);
  } else if (event.target.matches("main input") && /^( |Arrow.*)$/.test(event.key) && !isInView(event.target)) {
    // The browser would change a control that Tab chose, although it has since scrolled away.
    event.preventDefault();
    event.target.blur();
  }
}

function listenForAnswers() {
  const main = form.querySelector("main");
  main.onchange = ({ target }) => answer(target, target.checked);
  // A clicked control must not keep the focus, or the Space or Down that should scroll would change it.
  main.onclick = ({ target }) => {
    if (!usesPointer || !target.matches("input")) return;
    if (kind === "extracts") target.blur();
    else focusOn(target.closest(".question"));
  };
  main.onkeyup = ({ key, target }) => {
    if (key === "Tab") target.closest("fieldset, .pick")?.scrollIntoView({ block: "nearest" });
  };
  addEventListener("pointerdown", () => {
    usesPointer = true;
    justTyped = null;
  });
  addEventListener("keydown", press);
  for (const name of ["scroll", "resize", "focusin", "focusout"]) addEventListener(name, markCurrent);
}
